kit_sources += files('choice.c', 'cost.c', 'explain.c', 'export.c', 'model.c', 'setting.c', 'variants.c')
