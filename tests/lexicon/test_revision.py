import itertools

from hypothesis import given, seed
from hypothesis import strategies as st

from noitu_trio.lexicon import Lexicon, Sense
from noitu_trio.lexicon.revision import WORDS_PER_STEP, Layer, Revision

SYLLABLES = "abcd"
EVERY_WORD = [" ".join(pair) for pair in itertools.product(SYLLABLES, repeat=2)]
VULGAR = {"d", "a b"}
word_lists = st.lists(st.sampled_from(EVERY_WORD), unique=True)


def lexicon_of(words):
    return Lexicon({word: word.upper() for word in words}, {}, vulgar_list=VULGAR)


def layer_of(words):
    return Layer(dict.fromkeys(words, ""), {word: word.upper() for word in words})


def revised(base, layers=(), removed=()):
    revision = Revision(base, layers, removed)
    list(revision.build())
    return revision


def all_that_it_says(lexicon):
    return (
        [word.spelling for word in lexicon.words],
        [(found := lexicon.find(key)) and found.spelling for key in EVERY_WORD],
        [[word.key for word in lexicon.answers(syllable)] for syllable in SYLLABLES],
        [[word.key for word in lexicon.offers(syllable, ())] for syllable in SYLLABLES],
    )


@seed(1)
@given(word_lists, st.lists(word_lists, max_size=3), word_lists)
def test_a_revision_is_the_merged_list_and_leaves_its_base_alone(words, additions, removed):
    base = lexicon_of(words)
    revision = revised(base, list(map(layer_of, additions)), removed)
    merged = [
        key for key in dict.fromkeys(itertools.chain(words, *additions)) if key not in removed
    ]

    assert all_that_it_says(revision) == all_that_it_says(lexicon_of(merged))
    assert all_that_it_says(base) == all_that_it_says(lexicon_of(words))
    assert all(one.rank < other.rank for one, other in itertools.pairwise(revision.words))
    assert (revision.version == base.version) == (merged == words)


def test_later_layers_explain_first_and_five_distinct_senses_are_kept():
    base = Lexicon({"a b": "a b"}, {"a b": "một\tnăm\tsáu"}, "model")
    layers = [Layer({"a b": "ba\tbốn"}, {}, "old"), Layer({"a b": "một\thai"}, {}, "new")]
    assert list(revised(base, layers).senses("a b")) == [
        Sense("", "một", "new"),
        Sense("", "hai", "new"),
        Sense("", "ba", "old"),
        Sense("", "bốn", "old"),
        Sense("", "năm", "model"),
    ]


def test_no_step_adds_more_than_its_share_of_words():
    many = [f"a {number}" for number in range(5 * WORDS_PER_STEP)]
    revision = Revision(lexicon_of(many[::2]), [layer_of(many)], ())
    sizes = [0, *(len(revision.words) for _ in revision.build())]
    assert sizes[-1] == len(many)
    assert max(after - before for before, after in itertools.pairwise(sizes)) <= WORDS_PER_STEP
