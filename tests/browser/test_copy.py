import re
from pathlib import Path

from noitu_trio.rules.refusals import Refusal

# The compiler holds every other language to the keys of this one.
VIETNAMESE = Path(__file__).parents[2] / "noitu_trio/web/src/copy/vi/errors.ts"


def test_every_error_that_the_server_sends_has_a_sentence():
    errors = VIETNAMESE.read_text("utf-8")
    assert set(Refusal) <= set(re.findall(r'(\w+):\s+"', errors))
