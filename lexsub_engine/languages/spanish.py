"""Spanish: pronouns written onto verbs, del and al, el agua, y and e."""

from collections.abc import Iterator

import regex

from lexsub_engine.languages.romance import Romance
from lexsub_engine.languages.romance_grammar import (
    STRESSED_A,
    Grammar,
    paradigms,
    with_acute,
    without_accents,
    word_set,
)
from lexsub_engine.languages.romance_sentence import Sentence

_CLITICS = regex.compile(r"(?:se)?(?:te|os)?(?:me|nos)?(?:l[aeo]s?)?")
_TAKES_CLITICS = regex.compile(r"VERB:(?:infinitive|gerund|imperative|subjunctive\.(?:3|1pl))")
_SYLLABLE_PEAK = regex.compile(
    r"[iuü]*(?<peak>[aeoáéó])[iu]?|[uü]?(?<peak>[íú])|[iuü]*(?<peak>[iu])"
)
_HIATUS = regex.compile(r"[aeo]h?[íú]|[íú]h?[aeo]")
_BEFORE_STRESSED_A = {"la": "el", "una": "un", "alguna": "algún", "ninguna": "ningún"}
_CONTRACTIONS = {("de", "el"): "del", ("a", "el"): "al"}
_CONJUNCTIONS = (
    ("y", "e", regex.compile(r"h?[ií](?![aeoáéó])")),
    ("o", "u", regex.compile(r"h?[oó]")),
)


class Spanish(Romance):
    lead_in = "Y"
    abbreviations = word_set(
        "sr sra srta sres dr dra lic ing prof ud uds vd pág págs núm art cap vol fig ej av avda "
        "aprox ee uu d p"
    )
    grammar = Grammar(
        articles=paradigms(
            "el la los las, del de_la - -, al a_la - -, un una unos unas, este esta estos estas,"
            "ese esa esos esas, aquel aquella aquellos aquellas, algún alguna algunos algunas,"
            "ningún ninguna - -, cuyo, cuánto, cuanto, - - ambos ambas, mi mi mis mis,"
            "tu tu tus tus, su su sus sus, cada cada - -, cualquier cualquier - -, qué qué qué qué"
        ),
        quantifiers=paradigms(
            "otro, mucho, poco, tanto, demasiado, nuestro, vuestro, - - varios varias,"
            "- - sendos sendas, - - veintiún veintiuna, - - doscientos doscientas,"
            "- - trescientos trescientas, - - cuatrocientos cuatrocientas,"
            "- - quinientos quinientas, - - seiscientos seiscientas, - - setecientos setecientas,"
            "- - ochocientos ochocientas, - - novecientos novecientas, tal tal tales tales"
        ),
        totals=paradigms("todo"),
        partitives=paradigms("uno, alguno, ninguno, otro, mucho, poco, vario, cuánto"),
        pronouns={
            **dict.fromkeys(
                ["él", "lo", "esto", "eso", "ello", "mío", "tuyo", "suyo"], ("m", "sg")
            ),
            **dict.fromkeys(["ella", "mía", "tuya", "suya"], ("f", "sg")),
            **dict.fromkeys(["ellos", "nosotros", "míos", "tuyos", "suyos"], ("m", "pl")),
            **dict.fromkeys(["ellas", "nosotras", "mías", "tuyas", "suyas"], ("f", "pl")),
        },
        reflexives={"me": "1sg", "te": "2sg", "se": "3", "nos": "1pl", "os": "2pl"},
        object_pronouns=word_set("lo la los las"),
        datives=word_set("le les"),
        numerals=word_set(
            "dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince "
            "veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa cien mil demás"
        ),
        prepositions=word_set(
            "a ante con contra de desde durante en entre hacia hasta mediante para por sin sobre "
            "tras"
        ),
        governed=word_set("a con contra de en por sobre"),
        fused={word: parts for parts, word in _CONTRACTIONS.items()},
        of=word_set("de del"),
        agents=word_set("por"),
        coordinators=word_set("y e o u ni pero"),
        subordinators=word_set("que porque pero aunque cuando si mientras pues donde como"),
        degrees=word_set("más menos muy tan no"),
        comparatives=word_set("mejor peor menor superior inferior muy más mucho"),
        own_comparatives=word_set("mejor peor mayor menor"),
        subjects=word_set("yo tú él ella usted nosotros nosotras vosotros ellos ellas ustedes"),
        copulas=word_set("ser estar parecer resultar quedar permanecer seguir volver sentir"),
        auxiliaries=word_set("haber"),
        perfect_tag="VERB:participle.m.sg",
        helpers=word_set("haber estar ir poder deber querer soler tener seguir volver acabar"),
        other_gender={
            "capital": word_set("ciudad urbe metrópoli metrópolis población sede"),
            "orden": word_set("mandato instrucción decreto disposición directriz consigna"),
            "corte": word_set("tribunal juzgado séquito comitiva"),
            "editorial": word_set("empresa sello editor editora"),
            "pendiente": word_set("cuesta ladera inclinación rampa declive desnivel"),
            "parte": word_set("informe comunicado aviso boletín"),
            "cura": word_set("sacerdote párroco clérigo padre"),
            "radio": word_set("alcance área distancia ámbito"),
        },
        without_pronoun={
            "marchar": word_set("salir partir huir emigrar"),
            "ir": word_set("salir partir huir desaparecer"),
            "quedar": word_set("permanecer seguir continuar"),
            "volver": word_set("regresar retornar"),
            "parecer": word_set("recordar"),
            "tratar": word_set("consistir"),
        },
        men=word_set("hombre hombres padre padres individuo individuos"),
        marks_people=True,
        times=word_set(
            "lunes martes miércoles jueves viernes sábado domingo día semana mes año mañana tarde "
            "noche verano otoño invierno primavera vez"
        ),
    )

    def detach(self, word: str) -> Iterator[tuple[str, str]]:
        for at in range(2, len(word) - 1):
            if _CLITICS.fullmatch(clitics := word[at:]):
                host, plain = word[:at], without_accents(word[:at])
                stressed = regex.sub(r"[aeo](?=n?$)", lambda vowel: with_acute(vowel[0]), plain)
                for verb in dict.fromkeys((host, plain, stressed, plain + "s", plain + "d")):
                    yield verb, clitics

    def attach(self, verb: str, tag: str, clitics: str) -> str | None:
        """The stress stays where it was, so the written accent comes or goes: dámelo, mantenlo."""
        if not _TAKES_CLITICS.match(tag):
            return None
        peaks = [syllable.start("peak") for syllable in _SYLLABLE_PEAK.finditer(verb)]
        written = [at for at in peaks if verb[at] in "áéíóú"]
        [stress] = written[:1] or peaks[-2 if verb[-1] in "aeiouns" else -1 :][:1]
        following = len(peaks) - 1 - peaks.index(stress) + len(regex.findall("[aeo]", clitics))
        if tag.endswith("1pl") and clitics.startswith(("nos", "se")):
            verb = verb[:-1]
        elif tag == "VERB:imperative.2pl" and clitics.startswith("os"):
            verb = verb[:-2] + verb[-2].replace("i", "í")
        if not _HIATUS.search(verb + clitics[0]):
            verb = without_accents(verb)
            if following > 1:
                verb = verb[:stress] + with_acute(verb[stress]) + verb[stress + 1 :]
        return verb + clitics

    def with_reflexive(self, sentence: Sentence, verb: str, tag: str, pronoun: str) -> str | None:
        return f"{pronoun} {verb}"

    def adjust(self, sentence: Sentence, word: str, form: int, fixed: dict[int, str]) -> bool:
        if not self._fits_as_degree(sentence, word, form):
            return False
        if -1 in fixed and STRESSED_A in self.lexicon.traits(self.lexicon.form_entry[form]):
            preposition, _, article = fixed[-1].rpartition("_")
            article = _BEFORE_STRESSED_A.get(article, article)
            fixed[-1] = _CONTRACTIONS.get((preposition, article), article)
        for at, own in list(fixed.items()):
            fixed[at] = own.replace("_", " ")
            contraction = _CONTRACTIONS.get((sentence[at - 1].text, own))
            if contraction and own != sentence[at].text:
                if not sentence.space_before(at).isspace():
                    return False
                fixed[at - 1], fixed[at] = contraction, ""
        for plain, other, sound in _CONJUNCTIONS:
            at = -2 if fixed.get(-1) == "" else -1
            if sentence[at].text in (plain, other):
                fixed[at] = other if sound.match(word) else plain
        return True

    def _fits_as_degree(self, sentence: Sentence, word: str, form: int) -> bool:
        """An adjective or an adverb must follow "muy", and can't follow "mucho"."""
        if not self.lexicon.tag(form).startswith("ADV"):
            return True
        grades = sentence[1].kind in ("ADJ", "ADV")
        return grades if word == "muy" else not (grades and word in ("mucho", "tanto", "muchísimo"))
