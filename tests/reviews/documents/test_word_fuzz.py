"""However a Word file's elements are nested, the reader gives a sound document or a refusal."""

from hypothesis import given
from hypothesis import strategies as st

from tests.reviews.documents.samples import para
from tests.reviews.documents.test_fuzz import VALUES, WORDS, check, fuzz, trees
from tests.reviews.documents.test_word_drawings import BESIDE_THE_CLAUSE, OVER_THE_CLAUSE
from tests.reviews.documents.test_word_forms import SURE, UNSURE
from tests.reviews.documents.test_word_xml import word_2003
from tests.reviews.documents.word_samples import NAMESPACES, word

SAMPLES = [xml for xml, _ in (SURE | UNSURE).values()]
SAMPLES += [*OVER_THE_CLAUSE.values(), *BESIDE_THE_CLAUSE.values()]
NAMES = st.sampled_from(
    [
        *("w:p", "w:r", "w:pPr", "w:tbl", "w:tr", "w:tc", "w:tcPr", "w:gridSpan", "w:vMerge"),
        *("w:sdt", "w:sdtPr", "w:sdtContent", "w14:checkbox", "w:fldChar", "w:fldData", "w:del"),
        *("w:pict", "w:object", "w:control", "v:line", "v:group", "w:txbxContent", "w:framePr"),
        *("w:altChunk", "w:footnote", "w:hdr", "w:binData", "w:sectPr", "w:pgSz"),
    ]
)
TAGS = st.builds("{0} w:val='{1}' w:w='{1}' from='{1}' style='width:{1}'".format, NAMES, VALUES)


@fuzz
@given(trees(st.sampled_from(SAMPLES).map(para) | WORDS.map(para), TAGS))
def test_forms_and_drawings(xml):
    body = para("Use.") + xml
    check(word(body))
    others = " ".join(each for each in NAMESPACES.split() if not each.startswith("xmlns:w="))
    check(word_2003(f"<wx:sub-section {others}>{body}</wx:sub-section>"))
