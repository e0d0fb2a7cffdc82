"""A small survey with awkward names and a small group, and ways to read what is exported."""

import csv
import html
import re

import docx
import openpyxl

from treestrap.analyses.catalogue import analysis_of
from treestrap.core.work import finish
from treestrap.data.design import Design
from treestrap.data.readers.read import reading
from treestrap.data.readers.source import Source
from treestrap.project.model import Project
from treestrap.project.rerun import analysing_all
from treestrap.study.settling import accepted
from treestrap.study.study import Study

AWKWARD = ["=1+1", "<b>x</b>", "$a_$", "Київ é v1.5", "東京 አዲስ"]
HEADER = ["id", "recruiter", "degree", "place", "kind", "hiv", "income"]
DESIGN = Design(id="id", recruiter="recruiter", degree="degree")
BY_KIND = analysis_of(statistic="mean", of="income", by="kind", replicates=200)
BY_PLACE = analysis_of(statistic="proportion", of="hiv", level="yes", by="place", replicates=200)
RARE_INCOME = 777.25


def people():
    """60 people in 6 trees. The 3 of the rare kind all have HIV and the same income."""
    for n in range(60):
        rare = n in (7, 20, 33)
        yield [
            f"ZQ{n:03}",
            "" if n < 6 else f"ZQ{n - 6:03}",
            2 + n % 7,
            AWKWARD[n % 5],
            "rare" if rare else ("usual", "common")[n // 3 % 2],
            "yes" if rare or n % 4 == 0 else "no",
            RARE_INCOME if rare else -10.5 - n % 9,
        ]


def write_table(path, rows=None, header=HEADER):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *(rows or people())])
    return path


def run_study(path, *analyses, design=DESIGN, accept=False, **fields):
    """The project, and its survey."""
    study = Study(source=Source(path=str(path)), design=design, analyses=analyses, **fields)
    table = finish(reading(study.source))
    study = accepted(study, table)[0] if accept else study
    survey = study.prepare(table)
    return Project.of(study, table, survey, finish(analysing_all(survey, study))), survey


def text_of(path):
    """Everything that a reader of the file would see, a line for each cell or paragraph."""
    if path.suffix == ".docx":
        document = docx.Document(path)
        cells = [cell for table in document.tables for row in table.rows for cell in row.cells]
        return "\n".join(each.text for each in (*document.paragraphs, *cells))
    if path.suffix == ".xlsx":
        rows = (row for page in openpyxl.load_workbook(path) for row in page.values)
        return "\n".join(str(cell) for row in rows for cell in row if cell is not None)
    page = re.sub("<style>.*</style>", "", path.read_text("utf-8"), flags=re.DOTALL)
    return html.unescape(re.sub("<[^>]*>", "\n", page))
