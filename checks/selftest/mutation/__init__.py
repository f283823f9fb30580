"""The suite's power: plant a bug in a copy of the source, and see whether `quick` fails."""

from dataclasses import dataclass

from checks.harness.loading import import_all


@dataclass(frozen=True, kw_only=True)
class Bug:
    """Replaces `old`, which stands exactly once in `file`, with `new`."""

    name: str
    file: str
    old: str
    new: str
    claims: tuple[str, ...] = ()  # whose checks to run, beside those that call into the file

    def applied_to(self, source):
        if source.count(self.old) != 1:
            raise ValueError(
                f"{self.name}: its text stands {source.count(self.old)} times in {self.file}"
            )
        return source.replace(self.old, self.new)


def named_bugs():
    modules = import_all("checks.selftest.bugs")
    return [bug for module in modules for bug in module.BUGS]
