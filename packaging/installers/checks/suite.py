"""Every check of the given targets, going on after one that fails."""

from dev_common import SetupError, say

from installers.build import check_size
from installers.checks import linux, macos, windows
from installers.checks.usage import passed
from installers.commands import BuildError
from installers.project import DIST, VERSION, WORK
from installers.targets import TARGETS, Target

_CHECKS = {"linux": linux.check, "windows": windows.check, "macos": macos.check}


def built_targets() -> list[Target]:
    found = [target for target in TARGETS.values() if all((DIST / name).is_file() for name in target.files)]
    if not found:
        raise SetupError(
            f'{DIST} has no installer of version {VERSION}: name a target, as in "installer linux --test".'
        )
    return found


def check(targets: list[Target]) -> int:
    (pictures := WORK / "pictures").mkdir(parents=True, exist_ok=True)
    failed = []
    for target in targets:
        say(f"== Checking {target.name}")
        try:
            for name in target.files:
                passed(f"{name}: {check_size(DIST / name, target)}")
            _CHECKS[target.system](target, pictures)
        except (BuildError, SetupError) as error:
            say(str(error))
            failed.append(target.name)
    say(f"Failed: {', '.join(failed)}." if failed else f"Passed: {', '.join(target.name for target in targets)}.")
    return 1 if failed else 0
