"""Writes the table of claims: python -m checks.selftest.claims_table > docs/claims.md"""

from checks.harness.settings import Settings
from checks.harness.suite import KIND_ORDER, plan
from reports.tables import markdown_table

HEAD = """\
# The claims

`boostcheck claims ID` prints a claim's statement, symbols and LaTeX, and `boostcheck verify` gives
its [verdict](verdicts.md). *Printed* says how it stands in its source: it `holds`, has a `misprint`
or a `proof-gap`, or is `false`. The [errata](errata.md) give each repair, and prove the `-sharp`
forms. Every main theorem survives.

The sources are A. T. Kalai, Y. Mansour and E. Verbin, *On Agnostic Boosting and Parity Learning*
(STOC 2008), and the lecture notes *Equivalence between weak and strong learning* (author unknown).

`python -m checks.selftest.claims_table` generates this page from the claims and their checks.

"""


def claims_page():
    suite, rows = plan(Settings()), []
    for claim in suite.whole:
        kinds = {check.definition.kind for check in suite.checks if check.claim is claim}
        checked = ", ".join(kind for kind in KIND_ORDER if kind in kinds)
        rows.append([claim.id, claim.printed, claim.says, checked])
    return HEAD + markdown_table(["Claim", "Printed", "It says", "Checks"], rows) + "\n"


if __name__ == "__main__":
    print(claims_page(), end="")
