# Each example must print <name>.txt. playground.sh needs an X server, and is a stage of CI.
expect = find_program('expect.sh')
keys = {'roguelike': 'dddddd'}
foreach name, program : examples
  test(name, expect, args: [files(name + '.txt'), keys.get(name, ''), program], suite: 'examples')
endforeach

# A sanitized library cannot be loaded into a plain interpreter.
if get_option('b_sanitize') == 'none'
  test('python', expect,
    args: [files('first_view.txt'), '', files('../../examples/view.py'), fovkit_shared],
    suite: 'examples')
endif

test('readme', find_program('readme.sh'), suite: 'examples')

test('no_effects', find_program('no_effects.sh'),
  args: [fovkit_static, examples['atmosphere'], examples['first_view'], examples['strategy']],
  suite: 'examples')
