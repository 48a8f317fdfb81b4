"""English suggestions from the real models. A text marks its target with brackets."""

import re

import pytest

from lexsub_engine import Request


def rewrites(engine, marked, lang="en", widen=True, **options):
    start, end = marked.index("["), marked.index("]") - 1
    text = marked.replace("[", "", 1).replace("]", "", 1)
    answer = engine.answer(Request(text, start, end, lang=lang, widen=widen, **options))
    return [found.apply(text) for found in answer.suggestions]


# Text, a pattern that one of the first five has, and one that no suggestion has at any score.
KINDS = {
    "sense": [
        ("The knife has a [sharp] edge.", "keen|pointed|fine", None),
        ("Sales saw a [sharp] fall in May.", "steep|dramatic|sudden", None),
        ("She [runs] a small bakery.", "manages|operates", None),
    ],
    "part of speech": [
        ("They [present] the plan today.", "show|introduce|offer", "gift|current"),
        ("My [favorite] color is blue.", "preferred", "preference"),
        ("He gave her a birthday [present].", "gift", "introduce|current"),
    ],
    "inflection": [
        ("The site was [picked] by a panel.", "was chosen", "was (chose|choose) "),
        ("In May they [picked] a site.", "they chose ", "they (chosen|choose) "),
        ("The show has [started] already.", "has begun", "has (began|begin) "),
        ("Have you [picked] a date?", "you chosen", "you chose "),
        ("The [youngsters] were asleep.", "children", "childs|child were"),
        ("It is the [biggest] city here.", "largest", "the large city"),
        ("We need a [big] room.", "large room", "larger|bigger"),
        ("He is [purchasing] a flat.", "buying", "is (buy|bought) "),
        ("A [worker] knocked.", "An employee", r"\b(men|people|police)\b"),
    ],
    "comparison": [
        ("The second test is more [difficult] than the first.", "is harder than", "more hard "),
        ("It was a more [effortless] win.", "an easier win", "more easy |a easier"),
        ("It is the most [difficult] and risky job.", "challenging", "hardest and"),
        ("We need more [affordable] housing.", "more inexpensive|more economical", "cheaper"),
        ("It grew more and more [difficult].", "challenging|complicated", "and harder|more hard"),
    ],
    "degree": [
        ("I [really] enjoyed the show.", "truly", "very enjoyed"),
        ("The show was [really] good.", "very good", None),
    ],
    "article": [
        ("It was a [truthful] account.", "an honest account", r"\ba [aeio]"),
        ("It is an [extraordinary] talent.", "an (unusual|exceptional)", r"\ban (uni|[bcdfgprst])"),
        ("An [enormous] dog barked.", "^A huge dog", "^a|^An [bcdfgmst]"),
        ("IT WAS A [TRUTHFUL] ACCOUNT.", "AN HONEST", "[a-z]"),
        ('It was an "[enormous]" gain.', 'a "huge"', None),
        ("It was an\r\n[enormous] gain.", "a\r\nhuge", None),
        ("He gave me a good [tip].", "hint|suggestion", "good (advice|information)"),
        ("Vitamin A [boosts] the immune system.", "supports|strengthens", "Vitamin An"),
    ],
    "case": [
        ("[Large] firms pay less.", "^Big firms", "^[a-z]"),
        ("A [Quick] Guide to Better Writing", "Brief|Fast|Short", "^An? [a-z]"),
    ],
    "possessive": [
        ("The [doctor's] advice helped.", "physician's advice", None),
        ("The [kids]' toys lay about.", "youngsters' toys", "children'"),
    ],
    "own forms": [
        ("I like the [colour] of it.", "shade|hue", r"\bcolou?rs?\b"),
        ("We must [organize] the files.", "arrange|sort", "organis"),
        ("This is a [better] plan.", ".", r"\b(good|best|well)\b"),
    ],
    "spelling": [
        ("The neighbour liked the [hue] of our centre.", "colour", "color "),
        ("The neighbor liked the [hue] of our center.", "color", "colour "),
    ],
    "opposites": [
        ("Costs [increased] last year.", "rose|grew", "decreased|fell"),
        ("The water is [hot].", "warm|boiling|scalding", r"\b(cold|cool)\b"),
        ("Voting is [compulsory] here.", "mandatory", r"\b(voluntary|optional)"),
        ("The [surplus] grew to a billion.", "excess", "deficit|shortfall"),
        ("It is [likely] to rain.", ".", "unlikely"),
        ("Can you [lend] me a pen?", "loan|give", "borrow"),
        ("My [mother] called.", "mom|mum", r"\b(father|sister|aunt)\b"),
    ],
    "offence": [
        ("What [nonsense] he talks.", "rubbish|garbage|drivel", "shit|crap|bollocks"),
        ("A [black] man spoke.", ".", "colou?red|negro|racist"),
        ("The [woman] left.", "lady", "chick|broad|babe|dame"),
        ("That was a [damn] shame.", ".", "nigg|fag|retard"),
        ("The [disabled] child needs a ramp.", "impaired", "crippled|handicapped"),
    ],
    "phrase": [
        ("We [carried out] a survey.", "conducted|performed", None),
        ("They will [postpone] it.", "delay", "put off it"),
        ("They will [postpone] the vote.", "will put off the vote", None),
        ("We [carried] out a survey.", "We (conducted|performed) a survey", "conducted out"),
        ("We carried [out] a survey.", "We (conducted|performed) a survey", "carried a"),
        ("[Find] out who called.", "^(Discover|Learn) who", "(Discover|Learn) out"),
        ("They [put] it off until May.", "They (delayed|postponed) it until", "(placed|off) it"),
        ("She [turned] the offer down.", "She (rejected|declined) the offer\\.", "rotated"),
        ("We [picked] her up at six.", "(collected|fetched) her at", "chose her"),
        ("We [took] the back road.", ".", r"the road|\bback the"),
        ("She [turned] her back.", ".", r"her\.$"),
        ("He [brought] the old back door.", ".", "old door"),
        ("We met in [order] to talk.", "^We met to talk", "sequence"),
        ("She left [prior to] the vote.", "left before the vote", "before to"),
        ("From my point of [view] it is fine.", "my perspective it", "point of"),
        ("One [look] at the map was enough.", "One (glance|glimpse|peek) at", "One examine"),
    ],
    "preposition": [
        ("It [depends] on the weather.", "(hinges|relies) on", "(varies|affects|needs) on|upon"),
        ("The panel [consists] of six judges.", "(comprises|includes) six", "(prises|ludes) of"),
        ("They [discussed] the budget.", "talked about the|debated", "talked the"),
        ("They [talked] about the budget.", "discussed the budget", "discussed about"),
        ("We [arrived] at the station at noon.", "reached the", "(came|reached) at"),
        ("She was [accused] of theft.", "suspected of|charged with", "(charged|blamed) of"),
        ("He is [capable] of great work.", ".", r"\b(able|competent) of"),
    ],
    "complement": [
        ("He [told] us that he was ill.", "informed us", "(said|stated) us"),
        ("He [refused] to answer.", "declined to", "(rejected|denied) to"),
        ("They [allow] us to park here.", "permit us to", "let us to"),
        ("Prices [rose] sharply.", "increased|climbed", "raised"),
        ("He gave me some [advice].", "guidance", "some (tip|recommendation)"),
        ("She found a [job] in May.", "position", "a work in|an employment"),
    ],
    "odd text": [
        ("Use <s> and <mask> if it is [hard] \ud800 \0.", "difficult|tough", None),
        ("It was a [big ]dog.", "a large dog", None),
        ("It was a [signi\u00adficant] change.", "major|substantial", "signi"),
    ],
}


@pytest.mark.parametrize("method", ["best", "fast"])
@pytest.mark.parametrize(
    ("marked", "wanted", "forbidden"),
    [pytest.param(*row, id=kind) for kind, rows in KINDS.items() for row in rows],
)
def test_suggests(engine, method, marked, wanted, forbidden):
    found = rewrites(engine, marked, method=method, min_score=0, limit=24)
    assert any(re.search(wanted, text) for text in found[:5]), found
    assert not [text for text in found if forbidden and re.search(forbidden, text)]


@pytest.mark.parametrize(
    "marked",
    [
        "We met Dr. [Green] there.",
        "[Bill] said he would come.",
        "[Grant] Smith won the race.",
        "She moved to the [US] in May.",
        "[Chase] opened the door.",
        "We offer [full]-time jobs.",
        "She is a well-[known] author.",
        "The [qwzrtx] broke.",
        "It cost [42] dollars.",
        "The [car]pet is red.",
        "Call set_[value] first.",
        "I [don]'t know.",
        "It is [the] end.",
        "We [can] go now.",
        "He [was] chosen by them.",
        "They [have] not gone.",
        "Wait[ ... ]now.",
    ],
)
def test_offers_nothing(engine, marked):
    assert rewrites(engine, marked, min_score=0) == []


@pytest.mark.parametrize(
    "marked",
    [
        "We ate ice [cream] outside.",
    ],
)
def test_a_word_without_a_synonym_gets_nothing_by_default(engine, marked):
    assert rewrites(engine, marked) == []


@pytest.mark.parametrize(
    ("marked", "forbidden"),
    [
        ("The larva [pupates] in June.", "pups|dogs|pupils"),
        ("She added [lettuce] to the bowl.", "cabbage|spinach|tomato"),
        ("We [arrived] at the station at noon.", "got at"),
        ("He gave me some [advice].", "some suggestion"),
        ("The process is slow and [cumbersome].", "slow and slow"),
        ("They [discussed] the budget.", "spoke the"),
        ("He donated a [kidney] last year.", "heart|lung|liver"),
        ("The tank holds pure [oxygen].", "nitrogen|hydrogen|ozone"),
    ],
)
def test_look_alikes_and_odd_readings_stay_under_the_threshold(engine, marked, forbidden):
    assert not re.search(forbidden, "\n".join(rewrites(engine, marked)))


def test_only_the_asked_word_is_edited_where_the_preposition_stays(engine):
    text = "They rely\non donations."
    found = engine.answer(Request(text, 5, 9, lang="en", widen=True)).suggestions[0]
    assert (found.word, found.lemma) == ("depend", "depend")
    assert found.apply(text) == "They depend\non donations."


@pytest.mark.parametrize(
    ("marked", "taken", "forbidden"),
    [
        ("We [carried] out a survey.", "carried out", "ed out a"),
        ("We met in [order] to talk.", "in order to", "in \\w+ to"),
        ("She left [prior] to the vote.", "prior to", "(previous|before) to"),
        ("From my point of [view] it is fine.", "point of view", "point of opinion"),
        ("The panel [consists] of six judges.", "consists of", "(includes|comprises) of"),
        ("They [talked] about the budget.", "talked", "discussed about"),
        ("The [fiscal] year is over.", "fiscal", "^$"),
    ],
)
def test_an_exact_span_grows_only_where_it_must(engine, marked, taken, forbidden):
    text, start = re.sub(r"[][]", "", marked), marked.index("[")
    answer = engine.answer(Request(text, start, marked.index("]") - 1, lang="en", min_score=0))
    assert text[answer.word.start : answer.word.end] == taken
    assert not [s.word for s in answer.suggestions if re.search(forbidden, s.apply(text))]


def test_a_word_that_is_also_a_name_is_a_word_where_it_reads_as_one(engine):
    assert "Dazzling lights hurt my eyes." in rewrites(
        engine, "[Bright] lights hurt my eyes.", min_score=0, limit=24
    )


def test_simpler_offers_nothing_harder_unless_every_score_is_asked_for(engine):
    text, target = "We begin work today.", engine.difficulty("begin", "en")
    default = engine.suggest(text, 3, 8, mode="simpler")
    everything = engine.suggest(text, 3, 8, mode="simpler", min_score=0)
    assert [found.word for found in default][:1] == ["start"]
    assert all(found.difficulty <= target for found in default)
    assert "commence" in [found.word for found in everything]


def test_scores_fall_and_an_answer_does_not_depend_on_distant_text(engine):
    sentence = "The board will scrutinize the plan."
    alone = engine.suggest(sentence, 15, 25, lang="en")
    filler = "Something else was said. " * 20_000
    inside = engine.suggest(f"{filler}{sentence} {filler}", len(filler) + 15, len(filler) + 25)
    scores = [found.score for found in alone]
    assert scores == sorted(scores, reverse=True)
    assert 0 < scores[-1] <= scores[0] <= 1
    assert [(s.word, s.score) for s in inside] == [(s.word, s.score) for s in alone]


def test_hard_words_skip_easy_words_names_and_ignored_lemmas(engine):
    text = "We asked Prudence to ameliorate the plan, and she elucidated it well."

    def flagged(**options):
        answers = engine.hard_words(text, "en", **options)
        return [text[answer.word.start : answer.word.end] for answer in answers]

    assert flagged() == ["ameliorate", "elucidated"]
    assert flagged(ignore=["Elucidate"]) == ["ameliorate"]
