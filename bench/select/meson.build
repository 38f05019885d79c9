kit_sources += files('choice.c', 'compare.c', 'cost.c', 'explain.c', 'export.c', 'model.c', 'setting.c', 'variants.c')
