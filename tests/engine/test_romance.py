"""Spanish and Portuguese grammar, on the packs alone. Brackets mark the target."""

import random
import unicodedata
from functools import cache
from itertools import chain

import pytest

from lexsub_engine.languages import LANGUAGES
from lexsub_engine.lexicon import Lexicon
from lexsub_engine.target import find_target
from lexsub_engine.types import Edit, Suggestion
from lexsub_engine.words import cased_like


@cache
def morphology(lang):
    return LANGUAGES[lang].morphology(Lexicon(LANGUAGES[lang].pack))


def likeliest(lang, marked, pos=""):
    """The target, and the reading that frequency and the neighbours favour."""
    start, end = marked.index("["), marked.index("]") - 1
    language = morphology(lang)
    lexicon = language.lexicon
    target = find_target(marked.replace("[", "").replace("]", ""), start, end, ())
    readings = [own for own in language.readings(target) if lexicon.tag(own.form).startswith(pos)]
    return target, max(readings, key=lambda r: r.weight * 10 ** (lexicon.form_zipf[r.form] / 2))


def replaced(lang, marked, lemma, pos):
    target, reading = likeliest(lang, marked, pos)
    lexicon = morphology(lang).lexicon
    forms = [
        form
        for entry in lexicon.entries(lemma)
        for form in lexicon.forms(entry)
        if lexicon.form_offered[form] and lexicon.tag(form) == lexicon.tag(reading.form)
    ]
    assert len(lexicon.entries(lemma))
    found = forms and morphology(lang).substitute(target, reading, int(forms[0]))
    if not found:
        return None
    own = Edit(target.start, target.end, cased_like(found.word, target.written))
    edits = tuple(sorted([own, *found.fixes], key=lambda edit: edit.start))
    return Suggestion(found.word, lemma, 1, 0, edits).apply(target.text)


def rows(table):
    """Lines of "lang | text | lemma | result", where a hyphen means withheld."""
    lines = [line.split(" | ") for line in table.strip().splitlines()]
    return [[None if cell == "-" else cell for cell in line] for line in lines]


NOUNS = """
es | Vive en la [vivienda] blanca del fondo. | hogar | Vive en el hogar blanco del fondo.
es | Vive en la [vivienda] blanca. | casa | Vive en la casa blanca.
es | Hablaron del [automóvil] nuevo. | máquina | Hablaron de la máquina nueva.
es | Salió de la [vivienda]. | hogar | Salió del hogar.
es | A la [vivienda] se llega a pie. | hogar | Al hogar se llega a pie.
es | Fue al [domicilio] ayer. | casa | Fue a la casa ayer.
es | DE LA [VIVIENDA] NUEVA | hogar | DEL HOGAR NUEVO
es | Pintó toda la [vivienda]. | hogar | Pintó todo el hogar.
es | Vio sus otras dos [viviendas] antiguas. | hogar | Vio sus otros dos hogares antiguos.
es | Es una [vivienda] muy amplia y luminosa. | hogar | Es un hogar muy amplio y luminoso.
es | Es una buena [vivienda]. | hogar | Es un buen hogar.
es | Es el primer [automóvil]. | máquina | Es la primera máquina.
es | Es una gran [vivienda]. | hogar | Es un gran hogar.
es | No tiene ninguna [vivienda]. | hogar | No tiene ningún hogar.
es | Es uno de los [problemas] más graves. | dificultad | Es una de las dificultades más graves.
es | Cruzó la [zona] protegida. | área | Cruzó el área protegida.
es | Salió de la [zona]. | área | Salió del área.
es | Cruzó esta [zona]. | área | Cruzó esta área.
es | Cruzó una amplia [zona]. | área | Cruzó una amplia área.
es | Cruzó las [zonas]. | área | Cruzó las áreas.
es | Salió del [área] protegida. | zona | Salió de la zona protegida.
es | Salió del [área] protegida. | terreno | Salió del terreno protegido.
es | Salió del [terreno] protegido. | área | Salió del área protegida.
es | Hay dudas y [problemas]. | inconveniente | Hay dudas e inconvenientes.
es | Hay dudas e [inconvenientes]. | problema | Hay dudas y problemas.
es | Hay agua y [nieve]. | hielo | Hay agua y hielo.
es | Hay dudas o [problemas]. | obstáculo | Hay dudas u obstáculos.
es | Ha pedido [auxilio]. | ayuda | Ha pedido ayuda.
es | La [vivienda] tiene una puerta roja. | hogar | El hogar tiene una puerta roja.
es | El [automóvil] ha llegado. | máquina | La máquina ha llegado.
es | La [vivienda] es blanca. | hogar | -
es | La [vivienda] es grande. | hogar | El hogar es grande.
es | La [vivienda] de Juan fue vendida. | hogar | -
es | La [vivienda], situada aquí, se vende. | hogar | -
es | Fue construida una [vivienda]. | hogar | -
es | Esta es la [vivienda]. | hogar | -
es | Vio la [vivienda] en la que nació. | hogar | -
es | Vio la [vivienda] y la compró. | hogar | -
es | Vio la [vivienda] y quiso comprarla. | hogar | -
es | Es la mejor de las [viviendas]. | hogar | -
es | Habló con la [profesora] nueva. | maestro | Habló con la maestra nueva.
es | Habló con la [profesora]. | docente | Habló con la docente.
es | Habló con la [estudiante]. | alumno | Habló con la alumna.
es | Habló con el [estudiante]. | alumno | Habló con el alumno.
es | Habló con el [alumno]. | estudiante | Habló con el estudiante.
es | Leyó el [periódico] nuevo. | revista | Leyó la revista nueva.
es | Vive en una gran [ciudad]. | capital | Vive en una gran capital.
es | Invirtió el [dinero]. | capital | Invirtió el capital.
es | Cumplió el [mandato]. | orden | Cumplió la orden.
pt | É um [índio]. | indígena | É um indígena.
es | Habló con la [actriz]. | actor | -
es | Vino una [persona] alta. | individuo | Vino un individuo alto.
pt | Mora na [residência] antiga da família. | lar | Mora no lar antigo da família.
pt | Passou pelo [edifício] novo. | casa | Passou pela casa nova.
pt | Foi ao [domicílio] ontem. | casa | Foi à casa ontem.
pt | Foi à [residência] ontem. | lar | Foi ao lar ontem.
pt | Saiu duma [residência]. | lar | Saiu dum lar.
pt | Pintou toda a sua [residência]. | lar | Pintou todo o seu lar.
pt | Foi a uma [residência]. | lar | Foi a um lar.
pt | Foi a [lugares] bonitos. | região | Foi a regiões bonitas.
pt | Vive nestas duas [residências]. | lar | Vive nestes dois lares.
pt | É um dos [problemas] mais sérios. | dificuldade | É uma das dificuldades mais sérias.
pt | É um bom [lar]. | casa | É uma boa casa.
pt | Viu o [documento] entregue ontem. | carta | Viu a carta entregue ontem.
pt | A [residência] começou a cair. | lar | O lar começou a cair.
pt | Tem um [sabor] que lembra o do limão. | cor | -
pt | A [residência] foi vendida. | lar | -
pt | Viu a [residência] na qual nasceu. | lar | -
pt | Viu a [residência] e quis comprá-la. | lar | -
pt | Falou com a [estudante]. | aluno | Falou com a aluna.
pt | Teve uma [idéia] boa. | plano | Teve um plano bom.
"""

VERBS = """
es | Los vecinos [adquirieron] el terreno. | obtener | Los vecinos obtuvieron el terreno.
es | No quiere [utilizarlo]. | usar | No quiere usarlo.
es | Quiere [entregárselo]. | dar | Quiere dárselo.
es | Quiere [escucharlo]. | oír | Quiere oírlo.
es | Quiere [hacérselo]. | construir | Quiere construírselo.
es | [Dámelo] ya. | entregar | Entrégamelo ya.
es | [Entrégalo] ya. | dar | Dalo ya.
es | [Consérvalo] bien. | mantener | Mantenlo bien.
es | [Mantenlo] bien. | conservar | Consérvalo bien.
es | [Hágalo] usted. | seguir | Sígalo usted.
es | [Mándalo] hoy. | enviar | Envíalo hoy.
es | [Sentémonos] aquí. | colocar | Coloquémonos aquí.
es | Siguió [diciéndole] eso. | contar | Siguió contándole eso.
es | Quiere [realizarlo]. | llevar a cabo | Quiere llevarlo a cabo.
es | Lo ha [redactado] hoy. | escribir | Lo ha escrito hoy.
es | Ella [protestó] ayer. | quejar | Ella se quejó ayer.
es | Ella se [lamentó] ayer. | quejar | Ella se quejó ayer.
es | Ella me [lamentó] ayer. | quejar | -
es | Se [marchó] ayer. | salir | Salió ayer.
es | Se [marchó] ayer. | ir | Se fue ayer.
es | Se [solicita] ayuda. | pedir | Se pide ayuda.
pt | Ele [retirou-se] cedo. | sair | Ele saiu cedo.
es | Se ha [lamentado] mucho. | quejar | Se ha quejado mucho.
es | No quiere [lamentarse]. | quejar | No quiere quejarse.
es | No quiere [lamentarlo]. | quejar | -
pt | Os alunos [iniciaram] o projeto. | fazer | Os alunos fizeram o projeto.
pt | Vai [utilizá-lo] bem. | usar | Vai usá-lo bem.
pt | Vai [realizá-lo] bem. | fazer | Vai fazê-lo bem.
pt | Vai [fazê-las] bem. | construir | Vai construí-las bem.
pt | Vai [fazê-las] bem. | seguir | Vai segui-las bem.
pt | Vai [colocá-lo] aqui. | pôr | Vai pô-lo aqui.
pt | Ele [realizou-o] ontem. | fazer | Ele fê-lo ontem.
pt | Ele [fê-lo] ontem. | realizar | Ele realizou-o ontem.
pt | Eles [realizam-no] hoje. | fazer | Eles fazem-no hoje.
pt | Ele [disse-lhe] tudo. | contar | Ele contou-lhe tudo.
pt | Nós [sentamo-nos] aqui. | colocar | Nós colocamo-nos aqui.
pt | Eu [utilizá-lo-ei] amanhã. | fazer | Eu fá-lo-ei amanhã.
pt | Ele [dir-lhe-ia] tudo. | contar | Ele contar-lhe-ia tudo.
pt | Avise quando ele [chegar]. | vir | Avise quando ele vier.
pt | Pediu para ele [chegar] cedo. | vir | Pediu para ele vir cedo.
pt | Disse que vai [realizar] a obra. | fazer | Disse que vai fazer a obra.
pt | Tentou se [colocar] ali. | pôr | Tentou se pôr ali.
pt | Ele tinha [escolhido] o chefe. | eleger | Ele tinha elegido o chefe.
pt | O chefe foi [escolhido] ontem. | eleger | O chefe foi eleito ontem.
pt | Ela [reclamou] ontem. | queixar | -
pt | Ela [lamentou-se] ontem. | queixar | Ela queixou-se ontem.
"""

PRONOUNS = """
es | El precio [aumentó] en marzo. | incrementar | El precio se incrementó en marzo.
es | El banco [aumentó] ayer los tipos. | incrementar | El banco incrementó ayer los tipos.
es | El precio se [incrementó]. | subir | El precio subió.
es | El precio se ha [incrementado]. | crecer | El precio ha crecido.
es | Vino y se [metió] en casa. | irrumpir | Vino e irrumpió en casa.
es | Vino e [irrumpió] en casa. | meter | Vino y se metió en casa.
es | Él se **[retiró]** pronto. | salir | Él **salió** pronto.
es | Quiere [retirarse] pronto. | salir | Quiere salir pronto.
es | Quiero [retirarme] pronto. | salir | -
es | Quiere [salir] pronto. | retirar | -
es | Yo [salía] pronto. | retirar | -
es | Ayer [salimos] pronto. | retirar | Ayer nos retiramos pronto.
es | Me [quejé] ayer. | protestar | Protesté ayer.
es | Se [marchó] ayer. | funcionar | -
es | Le [dolía] verlo. | querer | -
es | Puede [enviarnos] eso. | mandar | Puede mandarnos eso.
es | Se [percató] ayer. | notar | -
es | Se [cree] que vendrá. | pensar | Se piensa que vendrá.
es | Se [observa] un cambio. | percatar | -
es | Lo [abandonó] ayer. | salir | -
es | El plan fue [abandonado]. | renunciar | -
es | Se lo [entregó] ayer. | dar | Se lo dio ayer.
pt | Eles [tinham] avisado todos. | possuir | -
pt | Eles [tinham] bons amigos. | possuir | Eles possuíam bons amigos.
es | Ella [puede] salir. | lograr | -
es | Ella [está] comiendo. | residir | -
es | Ella [tiene] que salir. | poseer | -
pt | A festa [ocorreu] ontem. | realizar | A festa realizou-se ontem.
pt | A festa não [ocorreu] ontem. | realizar | A festa não se realizou ontem.
pt | Disse que a festa [ocorreu] ontem. | realizar | Disse que a festa se realizou ontem.
pt | Ele se [retirou] cedo. | sair | Ele saiu cedo.
pt | Não sei se [muda] hoje. | variar | -
pt | Se [chegar] cedo, avise. | vir | Se vier cedo, avise.
pt | Ela [queixou-se] ontem. | protestar | Ela protestou ontem.
"""

PHRASES = """
es | Ayer [llevaron a cabo] el plan. | realizar | Ayer realizaron el plan.
es | Quiere [llevarlo a cabo]. | realizar | Quiere realizarlo.
es | El plan fue [realizado]. | llevar a cabo | El plan fue llevado a cabo.
es | Ella se [percató] de eso. | darse cuenta | Ella se dio cuenta de eso.
es | Ella se [dio cuenta] de eso. | percatar | Ella se percató de eso.
es | Ella [notó] el error. | darse cuenta | -
es | Ella [inició] el acto. | dar inicio a | Ella dio inicio al acto.
es | Ella [dio inicio al] acto. | iniciar | Ella inició el acto.
es | Ella [hizo referencia al] ministro. | mencionar | Ella mencionó al ministro.
es | Ella [mencionó] El Salvador. | hacer referencia a | -
es | Ella [empezó] a correr. | dar inicio a | -
es | La obra [empezó] el lunes. | dar inicio a | -
es | Quiere [iniciarlo] hoy. | dar inicio a | -
es | Quiere [agradecerle] su ayuda. | dar las gracias | -
pt | Ela [iniciou] a obra. | dar início a | Ela deu início à obra.
pt | Ela [iniciou] aquele projeto. | dar início a | Ela deu início àquele projeto.
pt | Ela [iniciou] um projeto. | dar início a | Ela deu início a um projeto.
pt | Ela [começou] a correr. | dar início a | -
pt | Ela [deu início às] obras. | iniciar | Ela iniciou as obras.
pt | Ela [usou] esse método. | fazer uso de | Ela fez uso desse método.
pt | Ela [fez uso do] método. | recorrer | -
pt | Vai [realizá-lo] hoje. | levar a cabo | Vai levá-lo a cabo hoje.
"""

LINKS = """
es | Cerró [a causa del] frío. | por | Cerró por el frío.
es | Cerró [a causa del] frío. | debido a | Cerró debido al frío.
es | Ahorra [a fin de] que vengas. | para | Ahorra para que vengas.
es | Cerró [por causa de] que llovía. | por | -
pt | Fechou [por causa da] chuva. | por | Fechou pela chuva.
pt | Fechou [por causa da] chuva. | devido a | Fechou devido à chuva.
pt | Fechou [por causa disso]. | por | Fechou por isso.
pt | Saiu [a fim de] o ver. | para | Saiu para o ver.
"""

VARIETIES = """
pt | Ontem [fizemos] a obra. | realizar | Ontem realizamos a obra.
pt | Ontem [fizemos] a obra e está a chover. | realizar | Ontem realizámos a obra e está a chover.
pt | De facto, o plano foi [aprovado]. | aceitar | De facto, o plano foi aceite.
pt | De fato, o plano foi [aprovado]. | aceitar | De fato, o plano foi aceito.
"""

ADJECTIVES = """
es | Las calles estaban [desiertas]. | vacío | Las calles estaban vacías.
es | Fue una decisión [difícil]. | duro | Fue una decisión dura.
es | Fue un examen muy [difícil]. | duro | Fue un examen muy duro.
es | Fue una [difícil] decisión. | duro | Fue una dura decisión.
es | Fue una prueba larga y [difícil]. | duro | Fue una prueba larga y dura.
es | La prueba del lunes fue muy [difícil]. | duro | La prueba del lunes fue muy dura.
es | El jefe dijo que la prueba es [difícil]. | duro | El jefe dijo que la prueba es dura.
es | Es [difícil] saberlo. | duro | Es duro saberlo.
es | Es muy [difícil] la prueba. | duro | Es muy dura la prueba.
es | Parece muy [difícil]. | duro | -
es | Parece muy [difícil]. | imposible | Parece muy imposible.
es | Está con Juan y parece [feliz]. | contento | -
es | Tuvo un [enorme] éxito. | grande | Tuvo un gran éxito.
es | Tuvo un éxito [enorme]. | grande | Tuvo un éxito grande.
es | Tuvo [enormes] éxitos. | grande | Tuvo grandes éxitos.
es | Es un [excelente] libro. | bueno | Es un buen libro.
es | Es una [excelente] obra. | bueno | Es una buena obra.
es | Es una [gran] casa. | amplio | Es una amplia casa.
es | Es largo y [fundamental]. | importante | Es largo e importante.
es | Es un plan más [adecuado]. | mejor | -
es | Son unas tartas [riquísimas]. | sabroso | Son unas tartas sabrosas.
es | Es una tarea [facilísima]. | sencillo | Es una tarea sencilla.
pt | A prova foi muito [difícil]. | complicado | A prova foi muito complicada.
pt | a prova do mês foi muito [difícil] | complicado | a prova do mês foi muito complicada
pt | É [importante] que venha. | necessário | É necessário que venha.
pt | Ela ficou [feliz]. | satisfeito | Ela ficou satisfeita.
pt | São questões [importantes]. | sério | São questões sérias.
pt | É uma sala mais [ampla]. | grande | -
pt | Ajuda pessoas [deficientes]. | fraco | -
pt | Tem um ensino [deficiente]. | fraco | Tem um ensino fraco.
pt | É um erro [freqüente]. | comum | É um erro comum.
"""

ADVERBS = """
es | Habló lenta y [cuidadosamente]. | bien | -
es | Habló lenta y [cuidadosamente]. | claramente | Habló lenta y claramente.
es | Es [sumamente] raro. | muy | Es muy raro.
es | Es [sumamente] raro. | mucho | -
es | Creció [enormemente]. | muy | -
es | Está [totalmente] lleno. | por completo | -
es | Lo llenó [totalmente]. | por completo | Lo llenó por completo.
es | Duró hasta [hoy]. | en la actualidad | -
"""

FORMS = """
es | pensar | VERB:present.3pl | piensan
es | dormir | VERB:subjunctive.1pl | durmamos
es | pedir | VERB:gerund | pidiendo
es | oler | VERB:present.3sg | huele
es | jugar | VERB:subjunctive.3sg | juegue
es | conducir | VERB:past_subjunctive.3pl | condujeran
es | decir | VERB:future.3sg | dirá
es | mantener | VERB:conditional.3sg | mantendría
es | prever | VERB:preterite.3sg | previó
es | mover | VERB:participle.m.sg | movido
es | resolver | VERB:participle.f.pl | resueltas
es | soler | VERB:future.3sg | -
es | rodear | VERB:participle.m.sg | rodeado
es | poder | VERB:preterite.3sg | pudo
es | abolir | VERB:subjunctive.3sg | -
es | poder | VERB:present.3sg | puede
es | reinar | VERB:present.3sg | reina
es | reír | VERB:imperfect.3sg | reía
pt | poder | VERB:present.3sg | pode
pt | poder | VERB:present.1pl | podemos
es | concientizar | VERB:subjunctive.3sg | concientice
pt | erguer | VERB:present.3sg | ergue
pt | distinguir | VERB:present.3sg | distingue
es | gas | NOUN:pl | gases
pt | viver | VERB:participle.m.sg | vivido
es | régimen | NOUN:pl | regímenes
es | examen | NOUN:pl | exámenes
es | crisis | NOUN:pl | crisis
es | feliz | ADJ:f.pl | felices
es | mejor | ADJ:f.sg | mejor
es | trabajador | ADJ:f.sg | trabajadora
pt | sentir | VERB:present.1sg | sinto
pt | seguir | VERB:participle.m.sg | seguido
pt | cobrir | VERB:subjunctive.1pl | cubramos
pt | diluir | VERB:subjunctive.3sg | dilua
pt | sair | VERB:imperfect.3sg | saía
pt | manter | VERB:present.3sg | mantém
pt | provir | VERB:present.3sg | provém
pt | meter | VERB:present.3sg | mete
pt | propor | VERB:past_subjunctive.3pl | propusessem
pt | produzir | VERB:present.3sg | produz
pt | passear | VERB:present.3pl | passeiam
pt | abolir | VERB:present.1sg | -
pt | cidadão | NOUN:pl | cidadãos
pt | pão | NOUN:pl | pães
pt | país | NOUN:pl | países
pt | difícil | ADJ:f.pl | difíceis
pt | europeu | ADJ:f.sg | europeia
"""


@pytest.mark.parametrize(
    ("pos", "lang", "marked", "lemma", "result"),
    [
        (pos, *row)
        for pos, table in (
            ("NOUN", NOUNS),
            *(("VERB", table) for table in (VERBS, PRONOUNS, PHRASES, VARIETIES)),
            ("ADJ", ADJECTIVES),
            ("ADV", ADVERBS),
            ("OTHER", LINKS),
        )
        for row in rows(table)
    ],
)
def test_a_substitute_leaves_a_correct_sentence_or_is_withheld(pos, lang, marked, lemma, result):
    assert replaced(lang, marked, lemma, pos) == result


@pytest.mark.parametrize(("lang", "lemma", "tag", "form"), rows(FORMS))
def test_forms(lang, lemma, tag, form):
    lexicon = morphology(lang).lexicon
    found = {lexicon.inflect(entry, tag) for entry in lexicon.entries(lemma)}
    assert found | {None} == {form, None} and found


@pytest.mark.parametrize(
    ("lang", "marked", "tag"),
    rows("""
es | Las personas [mayores] pagan menos. | ADJ:f.pl
es | La ley fue [aprobada] por todos. | VERB:participle.f.sg
es | Fue perdiendo la [vista]. | NOUN:sg
es | Vio que [dicho] fenómeno existe. | ADJ:m.sg
es | Ya se [casa] mañana. | VERB:present.3sg
pt | Ficou [bastante] cansada. | ADV:
pt | Os dados [serão] enviados. | VERB:future.3pl
es | Ojalá [haya] llegado. | VERB:subjunctive.3sg
pt | Isso [seria] um erro. | VERB:conditional.3sg
pt | Passou um [serão] em casa. | NOUN:sg
pt | Veio para [jantar] cedo. | VERB:infinitive
"""),
)
def test_the_neighbours_favour_the_right_reading(lang, marked, tag):
    _, reading = likeliest(lang, marked)
    assert morphology(lang).lexicon.tag(reading.form) == tag


@pytest.mark.parametrize(
    ("lang", "word", "other", "is_opposite"),
    [
        ("es", "aumentar", "disminuir", True),
        ("es", "útil", "inútil", True),
        ("es", "formar", "crear", False),
        ("pt", "difícil", "simples", True),
        ("pt", "honesto", "desonesto", True),
        ("pt", "gastar", "desgastar", False),
    ],
)
def test_opposites(lang, word, other, is_opposite):
    lexicon = morphology(lang).lexicon
    _, opposites, _ = lexicon.relations["antonym"].links(lexicon.entries(word))
    assert (other in map(lexicon.lemma, opposites)) == is_opposite


def test_decomposed_accents_and_hard_wraps():
    marked = unicodedata.normalize("NFD", "Salió del [automóvil]\nrápido.")
    result = replaced("es", marked, "máquina", "NOUN")
    assert unicodedata.normalize("NFC", result) == "Salió de la máquina\nrápida."


def test_a_contraction_never_swallows_a_quotation_mark():
    assert replaced("es", "Habla de «la [vivienda]».", "hogar", "NOUN") is None


@pytest.mark.parametrize("lang", ["es", "pt"])
def test_in_any_jumble_of_words_fixes_stay_apart_and_off_the_target(lang):
    language = morphology(lang)
    lexicon, chance = language.lexicon, random.Random(0)
    tables = (NOUNS, VERBS, PRONOUNS, PHRASES, ADJECTIVES)
    texts = [row[1] for table in tables for row in rows(table) if row[0] == lang]
    words = " ".join(texts).replace("[", "").replace("]", "").split()
    for _ in range(400):
        before, after = (" ".join(chance.choices(words, k=chance.randrange(6))) for _ in range(2))
        word = chance.choice(words).strip(".,")
        start = len(before) + 1
        target = find_target(f"{before} {word} {after}", start, start + len(word), ())
        for reading in language.readings(target):
            offered = lexicon.offered(int(lexicon.form_tag[reading.form]), 1).tolist()
            for form in chance.sample(offered, min(4, len(offered))):
                if found := language.substitute(target, reading, form):
                    spans = [(fix.start, fix.end) for fix in found.fixes]
                    ends = list(chain(*sorted([*spans, (target.start, target.end)])))
                    assert ends == sorted(ends)
                    assert all("_" not in fix.text for fix in found.fixes)
