import { join } from 'node:path';
import { mayRunUnittest } from '../../../../../core/analysis/suites/file-commands.js';
import { parseResultLines } from '../../../../../core/analysis/suites/formats/result-lines.js';
import { replaceFile } from '../../../../system/files.js';
import { findProgram } from '../../../../system/process/find-program.js';
import { quoteForShell } from '../../../../system/shell/shell.js';
import { type Runner, reportsIn } from './runner.js';
import { withShim } from './shims.js';
import { throughTox } from './tox.js';

export const unittest: Runner = {
  name: 'unittest',
  prepare(invocation, { folder, dir, scripts, focus }) {
    if (!mayRunUnittest(scripts)) return invocation;
    const hookDir = join(folder, 'python');
    replaceFile(join(hookDir, 'sitecustomize.py'), hook(folder, focus?.endsWith('.py') ? join(dir, focus) : ''));
    const searchFirst = { ...invocation.searchFirst, PYTHONPATH: hookDir };
    const hooked = throughTox({ ...invocation, searchFirst }, 'PYTHONPATH');
    if (!scripts.includes('PYTHONPATH')) return hooked;
    // The script's own value would take the place of ours.
    const body = `PATH=$own_path; export PYTHONPATH=${quoteForShell(hookDir)}\${PYTHONPATH:+:$PYTHONPATH}`;
    // A script may ask which of these exists.
    const programs = ['python', 'python3', 'coverage'].filter((name) => findProgram(name, process.env.PATH, dir));
    return programs.reduce((soFar, name) => withShim(soFar, folder, name, body), hooked);
  },
  read: async ({ folder }) => reportsIn(folder, 'unittest-').map(parseResultLines),
};

// unittest writes no report and takes no options from the environment. Python imports this module as it starts.
const hook = (folder: string, focus: string): string => String.raw`
import json, os, re, sys, unittest

FOLDER, FOCUS, HERE = ${JSON.stringify(folder)}, ${JSON.stringify(focus)}, os.path.dirname(__file__)
STATUSES = dict(addSuccess="passed", addFailure="failed", addError="failed", addUnexpectedSuccess="failed",
                addSkip="skipped", addExpectedFailure="skipped", addSubTest="failed")
run = unittest.TextTestRunner.run

def file_of(module):
    return getattr(sys.modules.get(module), "__file__", None) or module.replace(".", "/") + ".py"

def identify(test):
    kind = type(test)
    if kind.__module__ == "unittest.loader":  # a module that did not load
        return {"file": file_of(test._testMethodName)}
    if kind.__module__ == "unittest.suite":  # "setUpClass (module.Class)" or "setUpModule (module)"
        fixture, owner = re.match(r"(\w+) \((.*)\)", test.id()).groups()
        return {"file": file_of(owner if fixture.endswith("Module") else owner.rpartition(".")[0])}
    if kind.__module__ in ("doctest", "unittest.case"):
        return {"file": "", "name": test.id()}
    return {"file": file_of(kind.__module__), "name": kind.__name__ + " > " + test._testMethodName}

def listen(result, results):
    def wrap(method, status):
        original = getattr(result, method)
        def add(test, *details):
            is_part = isinstance(test, unittest.case._SubTest) or (method == "addSubTest" and details[1] is None)
            if not is_part:
                results[id(test)] = (test, status)
            return original(test, *details)
        setattr(result, method, add)
    for method, status in STATUSES.items():
        wrap(method, status)
    return result

def load(path):
    folder, name = os.path.split(path[:-3])
    while os.path.exists(os.path.join(folder, "__init__.py")):
        folder, package = os.path.split(folder)
        name = package + "." + name
    sys.path.insert(0, folder)
    return unittest.TestLoader().loadTestsFromName(name)

def run_and_report(runner, suite):
    # The tests, and any runner that they start, see what they would have seen.
    unittest.TextTestRunner.run = run
    paths = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    os.environ["PYTHONPATH"] = os.pathsep.join(path for path in paths if path != HERE)
    results, make_result = {}, runner._makeResult
    runner._makeResult = lambda: listen(make_result(), results)
    with open(os.path.join(FOLDER, "unittest-%d.json" % os.getpid()), "a") as report:
        result = run(runner, load(FOCUS) if FOCUS else suite)
        for test, status in results.values():
            report.write(json.dumps(dict(identify(test), status=status)) + "\n")
        report.write('"interrupted"\n' if result.shouldStop else '"end"\n')
    runner._makeResult, unittest.TextTestRunner.run = make_result, run_and_report
    return result

unittest.TextTestRunner.run = run_and_report

# The module of this name that we hide, if there is one.
sys.path[:] = [path for path in sys.path if path != HERE]
ours = sys.modules.pop(__name__)
try:
    import sitecustomize
except ImportError:
    sys.modules[__name__] = ours
`;
