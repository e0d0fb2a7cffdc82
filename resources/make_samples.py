"""Write the self-test's samples: the first rows of the simulated survey, in every format.

Needs LibreOffice (soffice) for xls and ods, and ReadStat's command (readstat) for sas7bdat.
"""

import subprocess
from pathlib import Path

import pandas as pd
import pyreadstat

from treestrap_resources import EXAMPLES, SAMPLES


def as_rdsat(table: pd.DataFrame) -> str:
    """Each respondent's ID, degree, own coupon and three issued coupons; 0 means missing."""
    lines = ["RDS", f"{len(table)} 3 0 age"]
    for at, (degree, age) in enumerate(zip(table["degree"], table["age"], strict=True)):
        issued = " ".join(str(101 + 3 * at + k) for k in range(3))
        lines.append(f"{at + 1} {degree} {100 + at if at else 0} {issued} {age}")
    return "\n".join(lines) + "\n"


def write_samples(folder: Path) -> None:
    survey = pd.read_csv(EXAMPLES / "simulated_recruitment.csv", nrows=20)
    table = survey[["status", "hiv", "age", "degree"]]
    sample = folder / "sample"
    table.to_csv(f"{sample}.csv", index=False, lineterminator="\n")
    table.to_csv(f"{sample}.tsv", index=False, lineterminator="\n", sep="\t")
    # As Excel saves text in Ukraine, so that the encoding has to be recognised.
    cyrillic = table.replace({"local": "місцевий мешканець", "displaced": "переміщена особа"})
    cyrillic.to_csv(f"{sample}.txt", index=False, lineterminator="\n", sep=";", encoding="cp1251")
    table.to_excel(f"{sample}.xlsx", index=False, engine="xlsxwriter")
    pyreadstat.write_sav(table, f"{sample}.sav")
    pyreadstat.write_sav(table, f"{sample}.zsav", compress=True)
    pyreadstat.write_por(table, f"{sample}.por")
    pyreadstat.write_dta(table, f"{sample}.dta")
    pyreadstat.write_xport(table, f"{sample}.xpt")
    sample.with_suffix(".rdsat").write_text(as_rdsat(table), newline="\n")
    subprocess.run(["readstat", "-f", f"{sample}.dta", f"{sample}.sas7bdat"], check=True)
    for suffix in ("xls", "ods"):
        convert = ["soffice", "--headless", "--convert-to", suffix, "sample.xlsx"]
        subprocess.run(convert, cwd=folder, check=True)


if __name__ == "__main__":
    SAMPLES.mkdir(exist_ok=True)
    write_samples(SAMPLES)
