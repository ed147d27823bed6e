"""Walk an RTF document's body, notes, headers, fields and shapes."""

import re
from dataclasses import replace

from striprtf.striprtf import destinations

from paraph.reviews.documents.activex import read_control
from paraph.reviews.documents.colours import Colour
from paraph.reviews.documents.containers import OLE_START
from paraph.reviews.documents.extraction import Extraction
from paraph.reviews.documents.reasons import (
    UNREAD_CONTROL,
)
from paraph.reviews.documents.richtext.runs import Look, Paragraph
from paraph.reviews.documents.richtext.shapes import Shape
from paraph.reviews.documents.richtext.transcript import Transcript
from paraph.reviews.documents.rtf import drawings
from paraph.reviews.documents.rtf.header import Formatting, Header, Lists, decoded
from paraph.reviews.documents.rtf.syntax import Group, Word, parse
from paraph.reviews.documents.rtf.tables import RowLayout, Table
from paraph.reviews.documents.symbols import symbol_field

_CUT_OFF = "The file is cut off, so its end is missing; download it again."
_TEXT_AFTER_END = (
    "The file is damaged: it has more text after its end, which was not read. "
    "Open it and save a fresh copy."
)
_EQUATION = "An equation here was read without its layout. Check it in the original."

_MARGINS = {kind + page for kind in ("header", "footer") for page in ("", "l", "r", "f")}
_MARGIN_SWITCHES = {"l": "facingp", "f": "titlepg"}
"""A left or first page's header is kept in the file even while it is switched off."""
_TRANSPARENT = {"rtf", "shppict", "ud", "nesttableprops", "fldrslt", "result"}
_SKIPPED = destinations | {"nonshppict", "nonesttables", "shprslt", "pn", "xe", "tc", "tcn"}
_USE_DEFAULT = 25
_CONTROLS = re.compile(r"Forms\.(?:CheckBox|OptionButton|ToggleButton|TextBox|ComboBox|ListBox)")


def read_rtf(data: bytes) -> Extraction:
    root, is_cut_off, has_text_after_end = parse(data)
    transcript, header = Transcript(), Header(root)
    body = _Story(transcript, header, Lists(root, header), header.paper).read(root)
    if is_cut_off or has_text_after_end:
        transcript.lose(_CUT_OFF if is_cut_off else _TEXT_AFTER_END)
    return transcript.extraction(body)


class _Story:
    """One flow of paragraphs: the body, a note, a header or a text box."""

    def __init__(
        self, transcript: Transcript, header: Header, lists: Lists, behind: Colour | None
    ) -> None:
        self._transcript, self._header, self._lists = transcript, header, lists
        self._behind = behind
        self._texts: list[str] = []
        self._paragraph = Paragraph()
        self._tables: list[Table] = []
        self._layout, self._nested_layout = RowLayout(), RowLayout()
        self._in_nested_layout = False
        self._switches: set[str] = set()

    def read(self, group: Group) -> list[str]:
        self._walk(group, Formatting())
        self._close_tables(0)
        return self._texts + self._transcript.finish(self._paragraph)

    def _apart(self, group: Group, behind: Colour | None) -> list[str]:
        with self._transcript.apart():
            return _Story(self._transcript, self._header, self._lists, behind).read(group)

    def _walk(self, group: Group, formatting: Formatting) -> None:
        for item in group:
            if isinstance(item, Word):
                self._word(item, formatting)
            elif isinstance(item, Group):
                self._group(item, formatting.copy())
            elif isinstance(item, str | bytearray):
                look, code_page = self._header.look(formatting, self._background(formatting))
                text = item if isinstance(item, str) else decoded(item, code_page)
                self._transcript.write(self._paragraph, text, look)

    def _look(self, formatting: Formatting) -> Look:
        return self._header.look(formatting, self._background(formatting))[0]

    def _background(self, formatting: Formatting) -> Colour | None:
        if not (depth := formatting.table_depth):
            return self._behind
        index = len(self._tables[0].row) if self._tables else 0
        # A nested row is defined only after its text.
        if depth > 1 or index >= len(self._layout.cells):
            return None
        cell = self._layout.cells[index]
        if cell.get("clshdng"):
            return None
        return self._header.colour(cell.get("clcbpat")) or self._behind

    def _word(self, word: Word, formatting: Formatting) -> None:
        name = word.name
        if name in ("par", "sect"):
            # Without its mark, a paragraph runs on into the next one.
            if not formatting.character.get("deleted"):
                self._end_paragraph(formatting, formatting.table_depth, numbered=name == "par")
        elif name in ("page", "column"):
            self._paragraph.write("\n")
        elif name in ("cell", "nestcell"):
            depth = 1 if name == "cell" else max(formatting.table_depth, 2)
            self._end_paragraph(formatting, depth)
            self._tables[-1].end_cell()
        elif name in ("row", "nestrow"):
            self._end_row(1 if name == "row" else max(formatting.table_depth, 2))
        elif name == "trowd" and self._in_nested_layout:
            self._nested_layout = RowLayout()
        elif name == "trowd":
            self._layout = RowLayout()
        elif name.startswith(("cl", "tr", "cellx")):
            (self._nested_layout if self._in_nested_layout else self._layout).apply(word)
        elif name in _MARGIN_SWITCHES.values():
            self._switches.add(name)
        elif name == "revised" and word.value:
            self._transcript.has_tracked_changes = True
        elif name == "subdocument":
            self._transcript.unread()
        else:
            formatting.apply(word)

    def _end_paragraph(self, formatting: Formatting, depth: int, numbered: bool = True) -> None:
        paragraph, self._paragraph = self._paragraph, Paragraph()
        settings = self._header.settings(formatting)
        if numbered and settings.get("ls"):
            label = self._lists.next_label(settings["ls"], settings.get("ilvl", 0))
            # A bullet's font is surely given only in the list's own definition.
            if not paragraph.label or (label and not any(map(str.isalnum, label))):
                paragraph.label = label
        self._close_tables(depth)
        while len(self._tables) < depth:
            self._tables.append(Table(row_start=len(self._transcript.column)))
        self._open_cell().extend(self._transcript.finish(paragraph))

    def _end_row(self, depth: int) -> None:
        self._close_tables(depth)
        if len(self._tables) == depth:
            table, column = self._tables[-1], self._transcript.column
            table.end_row(self._layout if depth == 1 else self._nested_layout)
            column.join_row(table.row_start)
            table.row_start = len(column)

    def _close_tables(self, depth: int) -> None:
        while len(self._tables) > depth:
            texts = self._tables.pop().paragraphs()
            self._open_cell().extend(texts)

    def _open_cell(self) -> list[str]:
        return self._tables[-1].cell if self._tables else self._texts

    def _group(self, group: Group, formatting: Formatting) -> None:
        name = group.name
        if name in _TRANSPARENT:
            before = self._in_nested_layout
            self._in_nested_layout = before or name == "nesttableprops"
            self._walk(group, formatting)
            self._in_nested_layout = before
        elif name == "upr":  # It holds the same text twice, the second time in Unicode.
            self._walk(group.first("ud"), formatting)
        elif name in ("listtext", "pntext"):
            paragraph, self._paragraph = self._paragraph, Paragraph()
            self._walk(group, formatting)
            paragraph.label = self._paragraph.as_label()
            self._paragraph = paragraph
        elif name == "annotation":
            self._transcript.comments += 1
        elif name in _MARGINS:
            if name[6:] not in _MARGIN_SWITCHES or _MARGIN_SWITCHES[name[6:]] in self._switches:
                with self._transcript.margin() as texts:
                    texts += self._apart(group, self._header.paper)
        elif name == "field":
            self._field(group, formatting)
        elif name in ("footnote", "pict", "shp", "shpgrp", "do", "object", "mmath"):
            self._anchored(group, formatting)
        elif not (group.optional or name in _SKIPPED):
            self._walk(group, formatting)

    def _anchored(self, group: Group, formatting: Formatting) -> None:
        look, name = self._look(formatting), group.name
        if look.gone:
            return
        if name == "footnote":
            texts = self._apart(group, self._header.paper)
            self._transcript.notes += [] if look.struck else texts
        elif name == "pict":
            self._transcript.column.anchor(shape := drawings.picture_shape(group))
            self._picture(group, shape)
        elif name == "do":
            self._transcript.column.anchor(drawings.old_drawing(group))
            self._paragraph.attached += self._apart(group.first("dptxbxtext"), None)
        elif name == "object":
            self._object(group)
        elif name == "mmath":
            self._paragraph.write(" ".join(run.text() for run in group.groups("mr")))
            self._paragraph.doubts.append(_EQUATION)
        else:
            self._transcript.column.anchor(shape := drawings.floating_shape(group))
            self._shape(group, shape)

    def _picture(self, picture: Group, shape: Shape) -> None:
        data, is_cropped = drawings.picture_file(picture), drawings.is_cropped(picture)
        self._paragraph.attached += self._transcript.picture(data, shape, is_cropped)

    def _shape(self, group: Group, shape: Shape) -> None:
        values = drawings.properties(group)
        if "pib" in values or "pibName" in values:
            self._picture(values.get("pib", Group()).first("pict"), shape)
        if "gtextUNICODE" in values:  # WordArt, and a watermark.
            art = Paragraph()
            art.write(values["gtextUNICODE"].text(self._header.code_page))
            self._paragraph.attached += art.texts()
        for part in group.first("shpinst").groups("shptxt", "shp", "shpgrp"):
            if part.name == "shptxt":
                self._paragraph.attached += self._apart(part, drawings.fill_colour(group))
            else:
                self._shape(part, shape)

    def _object(self, group: Group) -> None:
        kind = group.first("objclass").text().strip()
        if _CONTROLS.match(kind):
            data = group.first("objdata").data()
            control = read_control(data[data.find(OLE_START) :]) if OLE_START in data else None
            self._transcript.control(self._paragraph, control)
        elif not kind.startswith("Forms.CommandButton"):
            self._transcript.unread()

    def _field(self, field: Group, formatting: Formatting) -> None:
        instruction, result = field.first("fldinst"), field.first("fldrslt")
        code = instruction.text(self._header.code_page).strip()
        kind = code.partition(" ")[0].upper()
        look = self._look(_formatting_of(instruction, formatting))
        if kind in ("FORMCHECKBOX", "FORMDROPDOWN"):
            self._choice(field.first("formfield"), kind, look)
        elif kind == "SYMBOL" and (sign := symbol_field(code[len(kind) :].lstrip())):
            font, number = sign
            self._transcript.write(
                self._paragraph, chr(number), replace(look, font=font or look.font)
            )
        elif kind == "MACROBUTTON" and not result.text().strip():
            self._button(instruction, formatting)
        elif kind == "SHAPE" and (shape := result.first("shp", "shpgrp")):
            self._anchored(shape, formatting)  # The picture beside it only keeps its place.
        else:
            if kind in ("INCLUDETEXT", "LINK") or (kind == "INCLUDEPICTURE" and not result):
                self._transcript.unread()
            if kind == "EQ":
                self._paragraph.doubts.append(_EQUATION)
            self._walk(result, formatting)

    def _choice(self, form: Group, kind: str, look: Look) -> None:
        words = form.words(deep=True)
        chosen = words.get("ffres", _USE_DEFAULT)
        if chosen == _USE_DEFAULT:
            chosen = words.get("ffdefres", 0)
        entries = [entry.text(self._header.code_page) for entry in form.groups("ffl")]
        if form and kind == "FORMCHECKBOX":
            self._transcript.box(self._paragraph, bool(chosen), look)
        elif 0 <= chosen < len(entries):
            self._transcript.write(self._paragraph, entries[chosen], look)
        elif not look.gone:
            self._paragraph.doubts.append(UNREAD_CONTROL)

    def _button(self, instruction: Group, formatting: Formatting) -> None:
        """A button shows what follows its macro's name, which is often a box to click."""
        paragraph, self._paragraph = self._paragraph, Paragraph()
        self._walk(instruction, formatting)
        paragraph.write("".join(" ".join(self._paragraph.texts()).split(maxsplit=2)[2:]))
        self._paragraph = paragraph


def _formatting_of(instruction: Group, formatting: Formatting) -> Formatting:
    """The formatting of an instruction's first word, which a field with no result takes."""
    formatting = formatting.copy()
    for item in instruction:
        if isinstance(item, Word):
            formatting.apply(item)
        elif isinstance(item, Group) and not item.optional and item.text().strip():
            return _formatting_of(item, formatting)
        elif isinstance(item, bytearray) and item.strip():
            break
    return formatting
