from hypothesis import given, seed
from hypothesis import strategies as st

from noitu_trio.lexicon.packed import Packed, pack
from noitu_trio.lexicon.revision import Layer

keys = st.lists(st.sampled_from(["a", "an", "ăn", "đa"]), min_size=2, max_size=4).map(" ".join)
cells = st.sampled_from(["", "an an", "danh từ|a a\tăn a\tđa", "dài " * 200])


@seed(1)
@given(st.dictionaries(keys, cells, min_size=1, max_size=80), keys)
def test_a_packed_layer_answers_as_the_dict_did(senses, other_key):
    spellings = {key: key.upper() for key in senses if key.startswith("đ")}
    packed = Packed()
    for part in pack(Layer(senses, spellings)):
        packed.add(part)
    assert list(packed.items()) == list(senses.items())
    assert len(packed) == len(senses)
    assert packed.get(other_key) == senses.get(other_key)
    assert packed.spellings == spellings
