// RUN: tensorc-opt %s --load-pass-plugin=%S/Inputs/calling_plugin.py --make-calls --allow-unregistered-dialect \
// RUN:   --verify-diagnostics

// What is no plugin.
// expected-remark @+1 {{can't load the plugin 'absent.py': there is no file 'absent.py'.}}
"demo.op"() {call = "load_plugin('absent.py')"} : () -> ()
// expected-remark @+1 {{can't load the plugin 'folder': there is no file 'folder/__init__.py'.}}
"demo.op"() {call = "load_plugin(file('folder/other.py').parent)"} : () -> ()
// expected-remark @+1 {{it is a shared library, but a plugin is a Python file.}}
"demo.op"() {call = "load_plugin(file('library.so'))"} : () -> ()

// A failure is told with the plugin's own last line. Each file's first line imports `tensorc.plugin`.
// expected-remark @+1 {{'garbled.py': garbled.py:2: SyntaxError: invalid syntax.}}
"demo.op"() {call = "load_plugin(file('garbled.py', 'def f(:'))"} : () -> ()
// expected-remark @+1 {{'raising.py': raising.py:2: ZeroDivisionError: division by zero.}}
"demo.op"() {call = "load_plugin(file('raising.py', 'def f(): 1 / 0', 'f()'))"} : () -> ()
// expected-remark @+1 {{'clashing.py': clashing.py:2: AssertionError: prefetch-rows is defined twice}}
"demo.op"() {call = "load_plugin(file('clashing.py', 'class P(Pass, name=\"prefetch-rows\"): pass'))"} : () -> ()
// expected-remark @+1 {{'clashing_op.py': clashing_op.py:2: AssertionError: scf.parallel is defined twice}}
"demo.op"() {call = "load_plugin(file('clashing_op.py', 'class O(Op, name=\"scf.parallel\"): pass'))"} : () -> ()
// expected-remark @+1 {{'plain.py': the pass 'p' has options, so its class needs @dataclass(frozen=True).}}
"demo.op"() {call = "load_plugin(file('plain.py', 'class P(Pass, name=\"p\"):', ' n: int = option(1, help=\"\")'))"} : () -> ()
// expected-remark @+1 {{the option 'n' of 'p' must be declared with option(default, help=...).}}
"demo.op"() {call = "load_plugin(file('bare.py', 'import dataclasses', '@dataclasses.dataclass(frozen=True)', 'class P(Pass, name=\"p\"):', ' n: int = 1'))"} : () -> ()

// One that fails leaves no pass, op or module behind, so it loads once it is mended.
// expected-remark @+1 {{'mended.py': mended.py:4: there is no pass 'absent'}}
"demo.op"() {call = "load_plugin(file('mended.py', 'class P(Pass, name=\"q\"): pass', 'class O(Op, name=\"my.op\"): pass', 'builtin_pass(\"absent\")'))"} : () -> ()
// expected-remark @+1 {{'user.py': user.py:2: there is no pass 'absent'}}
"demo.op"() {call = "load_plugin(file('user.py', 'builtin_pass(\"absent\")'))"} : () -> ()
// expected-remark @+1 {{'importer.py': mended.py:2: ZeroDivisionError}}
"demo.op"() {call = "file('mended.py', '1 / 0'), load_plugin(file('importer.py', 'import mended'))"} : () -> ()
// expected-remark @+1 {{gives None.}}
"demo.op"() {call = "load_plugin(file('mended.py', 'class P(Pass, name=\"q\"): pass', 'class O(Op, name=\"my.op\"): pass'))"} : () -> ()

// No plugin runs twice, whether it is loaded or imported again, and whether or not it defines anything.
// expected-remark @+1 {{gives None.}}
"demo.op"() {call = "load_plugin(file('once.py'))"} : () -> ()
// expected-remark @+1 {{gives None.}}
"demo.op"() {call = "load_plugin(file('once.py', 'raise SystemExit(\"ran again\")'))"} : () -> ()
// expected-remark @+1 {{gives None.}}
"demo.op"() {call = "load_plugin(file('package/__init__.py', 'import once', 'class P(Pass, name=\"r\"): pass').parent)"} : () -> ()
// expected-remark @+1 {{gives package.}}
"demo.op"() {call = "type(builtin_pass('r')).__module__"} : () -> ()

// A plugin hides no module of its name, whether that was imported already or not.
// expected-remark @+1 {{gives None.}}
"demo.op"() {call = "load_plugin(file('os.py', 'import os', 'os.sep'))"} : () -> ()
// expected-remark @+1 {{gives None.}}
"demo.op"() {call = "load_plugin(file('colorsys.py', 'import colorsys', 'colorsys.rgb_to_hls'))"} : () -> ()
// expected-remark @+1 {{gives None.}}
"demo.op"() {call = "load_plugin(file('no.identifier.py'))"} : () -> ()
// expected-remark @+1 {{gives None.}}
"demo.op"() {call = "load_plugin(file('no_suffix'))"} : () -> ()

// A pass goes to exactly one place, which the pipeline has.
// expected-remark @+1 {{extend_pipeline got 0 of before=, after= and instead_of=, but needs one.}}
"demo.op"() {call = "extend_pipeline(builtin_pass('cse'))"} : () -> ()
// expected-remark @+1 {{extend_pipeline got 2 of before=}}
"demo.op"() {call = "extend_pipeline(builtin_pass('cse'), before='cse', after='cse')"} : () -> ()
// expected-remark @+1 {{extend_pipeline got 'cse', but needs an instance of a pass}}
"demo.op"() {call = "extend_pipeline('cse', after='cse')"} : () -> ()
// expected-remark @+1 {{the pipeline doesn't run 'transform-interpreter'}}
"demo.op"() {call = "extend_pipeline(builtin_pass('cse'), after='transform-interpreter')"} : () -> ()
