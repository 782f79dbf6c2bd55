"""Excel workbooks: a puzzle on each sheet, or a table of them."""

from __future__ import annotations

import copy
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from operator import attrgetter
from typing import Any

import openpyxl
from openpyxl.styles import Alignment, Border, Font, Side
from openpyxl.utils.escape import unescape
from openpyxl.writer.excel import ExcelWriter

from binairo_cp.formats.entry import Entry, Found, Origin, ReadOptions, storable
from binairo_cp.formats.limits import LARGE_FILE, MAX_WHOLE, UnreadableError
from binairo_cp.formats.line import SHEET, Kind, Line, with_cells
from binairo_cp.formats.notes import notes_of
from binairo_cp.formats.text import TextReader
from binairo_cp.output.files import writing_aside
from binairo_cp.puzzle import BLANK, MAX_SIDE, PuzzleError

_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
_STRICT = b'="http://purl.oclc.org/ooxml/spreadsheetml/main"'
_IS_STRICT = 'it is a Strict Open XML workbook; save it as "Excel Workbook (.xlsx)" or as CSV'
_SIDES = attrgetter("left", "right", "top", "bottom")
_LAST_ROW = 1_048_576
_LONGEST_CELL = 32_767
_UNNAMED = re.compile(r"^(?:Sheet|Tabelle|Feuil|Blad|Hoja|Foglio) ?\d*$")
_NOT_IN_TITLE = re.compile(r"[\\/*?:\[\]'\x00-\x1f\ufffe\uffff]")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")

# It warns of each feature that it would lose on saving, and nothing read here is saved.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read_workbook(data: bytes, origin: Origin, options: ReadOptions) -> Found:
    """The puzzles of every sheet, of which the first takes its name. Mere notes are passed over."""
    options = replace(options, format=None)
    if len(data) > MAX_WHOLE:
        raise UnreadableError(LARGE_FILE)
    try:
        has_formulas = _inspect(data)
        load = partial(openpyxl.load_workbook, read_only=True)
        with closing(load(io.BytesIO(data), data_only=True)) as book:
            formulas = load(io.BytesIO(data)).worksheets if has_formulas else repeat(None)
            for sheet, twin in zip(book.worksheets, formulas, strict=False):
                name = _UNNAMED.sub("", title := sheet.title)
                own = Origin(f"{origin.title}, sheet {title!r}", origin.stem, "row", origin.count)
                reader = TextReader(_lines(sheet, twin, options), own, options, name)
                yield from chain(reader.entries(), reader.leftovers())
                origin.count = own.count
    except UnreadableError:
        raise
    except Exception as error:  # a damaged file raises nearly anything from the layers below
        cause = " ".join(str(error).split())[:100]
        raise UnreadableError(f"it is not a sound .xlsx workbook ({cause})") from None


def _inspect(data: bytes) -> bool:
    """Refuse an archive that unpacks past the limit, and say whether it holds formulas."""
    total, has_formulas = 0, False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for member in map(copy.copy, archive.infolist()):
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("unusual compression")
            member.file_size = 2 * MAX_WHOLE  # the stated size may be false
            part = archive.open(member).read(MAX_WHOLE + 1 - total)
            if (total := total + len(part)) > MAX_WHOLE:
                raise UnreadableError(f"once unpacked, {LARGE_FILE}")
            if member.filename.endswith(".xml") and b"<!ENTITY" in part:
                raise zipfile.BadZipFile("it declares XML entities")
            if _STRICT in part:
                raise UnreadableError(_IS_STRICT)
            has_formulas = has_formulas or bool(_FORMULA.search(part))
    return has_formulas


def _lines(sheet: Any, twin: Any, options: ReadOptions) -> Iterator[Line]:
    """A sheet's rows. ``twin`` is the same sheet with formulas in place of their results."""
    for each in filter(None, (sheet, twin)):
        each.reset_dimensions()  # some programs state them wrongly
    empty, twins = 0, twin.iter_rows() if twin else repeat(())
    for number, (row, formulas) in enumerate(zip(sheet.iter_rows(), twins, strict=False), 1):
        if number > _LAST_ROW:
            raise ValueError(f"it has more than {_LAST_ROW} rows")
        if (empty := 0 if row else empty + 1) > MAX_SIDE:
            continue
        cells = [_text(cell) for cell in row]
        for at, cell in enumerate(formulas):
            if cell.data_type == "f" and not cells[at] and row[at].data_type == "n":
                cells[at] = str(cell.value)  # never calculated, and so not to be read as a blank
        text = " ".join(filter(None, cells))
        line = Line(number, text, text, Kind.WORDS, cells, separator=SHEET, drawn=_drawn(row))
        yield with_cells(line, options)


def _text(cell: Any) -> str:
    if isinstance(value := cell.value, bool | float) and abs(value) < 1e15 and not value % 1:
        value = int(value)
    return "" if value is None else storable(unescape(str(value))).strip()


def _drawn(row: Iterable[Any]) -> range | None:
    """The columns from the first to the last cell with a border or, failing that, a fill."""
    styled = [(at, cell) for at, cell in enumerate(row) if getattr(cell, "has_style", False)]
    drawn = [at for at, cell in styled if any(s and s.style for s in _SIDES(cell.border))]
    drawn = drawn or [at for at, cell in styled if getattr(cell.fill, "patternType", None)]
    return range(drawn[0], drawn[-1] + 1) if drawn else None


def workbook_of(entries: Iterable[Entry]) -> bytes:
    """A sheet for each puzzle: its notes, then its grid with borders that show its size."""
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.worksheets[0])
    thin = Side(style="thin")
    border, centred = Border(thin, thin, thin, thin), Alignment("center", "center")
    for number, entry in enumerate(entries, 1):
        sheet = book.create_sheet(f"{number} {_NOT_IN_TITLE.sub(' ', entry.name)}"[:31].strip())
        notes = notes_of(entry)
        for row, (key, value) in enumerate(notes.items(), 1):
            sheet.cell(row, 1, key).font = Font(bold=True)
            text = _NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
            if len(text) > _LONGEST_CELL:
                cause = f"the {key} is longer than the {_LONGEST_CELL} characters of a cell"
                raise PuzzleError(f"{entry.place}: {cause}")
            sheet.cell(row, 2, text).data_type = "s"
        for row, cells in enumerate(entry.puzzle.grid, len(notes) + 2):
            sheet.row_dimensions[row].height = 21
            for column, symbol in enumerate(cells, 2):
                cell = sheet.cell(row, column, None if symbol == BLANK else int(symbol))
                cell.border, cell.alignment = border, centred
                sheet.column_dimensions[cell.column_letter].width = 4
    # Not book.save, whose archive stays open after a full disk and then prints a traceback.
    with writing_aside(), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        ExcelWriter(book, archive).save()
    return file.getvalue()
