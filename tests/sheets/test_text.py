import pytest

from sheets.text import isolate, matcher, natural, told_apart


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("epee", "Épée"),
        ("ÉPÉE", "E\u0301pe\u0301e"),
        ("меч", "Меч"),
        ("ξιφοσ", "ΞΊΦΟΣ"),
        ("king's", "King’s bow"),
        ("king´s", "Kingʼs bow"),
        ("strasse", "Straße"),
        ("kilic", "Kılıç"),
        ("ISIK", "İşık"),
        ("lodz", "Łódź"),
        ("חרב", "חֶרֶב"),
        ("سيف", "سَيْـف"),
        ("カタナ", "ｶﾀﾅ"),
        ("bow long", "Long\u00adbow"),
    ],
)
def test_a_search_ignores_what_nobody_means(query, text):
    assert matcher(query)(text)


@pytest.mark.parametrize(("query", "text"), [("long axe", "Longbow"), ("%", "Pike"), ("कुल", "कल")])
def test_a_search_needs_every_word_as_it_is_spelt(query, text):
    assert not matcher(query)(text)


def test_names_sort_naturally():
    names = ["axe", "Épée", "Pike", "Pike 2", "pike 10", "Whip", "Меч"]
    assert sorted(names[3:] + names[2::-1], key=natural) == names


def test_namesakes_get_a_hint_and_then_a_number():
    named = [(1, "Wren", "Pia"), (2, "wren", "Pia"), (3, "Wren", ""), (4, "Wren", ""), (5, "Wren (2)", "Tam")]
    assert list(told_apart(named).values()) == ["Wren (Pia)", "wren (Pia, 2)", "Wren", "Wren (3)", "Wren (2)"]


def test_each_right_to_left_name_is_fenced_in_whole():
    assert isolate("ג'ורג', בן דוד 2") == "\u2068ג'ורג'\u2069, \u2068בן דוד\u2069 2"


def test_a_name_cannot_turn_the_rest_of_its_line():
    assert isolate("Bob\u202e\u2069 hits") == "Bob hits"
