"""The lists, groups and other fields of recipes, declared or only shown."""

import json
import pickle
from datetime import timedelta

import pytest

from tests.support.markup import ld
from tests.support.summary_examples import Example, labelled
from turbohtml_lexbor import schema
from turbohtml_lexbor._summaries.recipe import groups
from turbohtml_lexbor.schema import Group

LINES = ["200 g flour", "1 egg", "2 tbsp jam"]
GROUPS = [Group("For the dough", LINES[:2]), Group("Filling", LINES[2:])]
METHOD = "<h2>Method</h2><ol><li>Mix.<li>Bake.</ol>"
SHOWN = [
    "<h2>Ingredients</h2><h3>For the dough</h3><ul><li>200 g flour<li>1 egg</ul>"
    "<h3>Filling</h3><ul><li>2 tbsp jam</ul>",
    "<h2>Zutaten</h2><p><b>For the dough:</b></p><p>200 g flour<br>1 egg</p><p>Filling:</p><p>2 tbsp jam</p>",
    "<h2>材料</h2><ul><li>For the dough<ul><li>200 g flour<li>1 egg</ul><li>Filling<ul><li>2 tbsp jam</ul></ul>",
    "<h2>Składniki</h2><ul><li><strong>For the dough</strong><li>200 g flour<li>1 egg<li>Filling:<li>2 tbsp jam</ul>",
    '<div class="recipe-ingredients"><h4>For the dough</h4><ul><li><i>200</i><i>g</i><i>flour</i><li>1 egg</ul>'
    "<h4>Filling</h4><ul><li>2 tbsp jam</ul></div>",
    "<div><div><h2>Ingredients</h2><button>Print</button></div><h3>For the dough</h3><table><tr><td>200 g<td>flour"
    "<tr><td>1<td>egg</table><h3>Filling</h3><table><tr><td>2 tbsp<td>jam</table></div>",
]


def declared(shown="", **properties):
    block = json.dumps({"@type": "Recipe", "name": "Tart", **properties})
    return f'<script type="application/ld+json">{block}</script><h1>Tart</h1>{shown}'


@pytest.mark.parametrize("shown", SHOWN)
def test_ingredient_groups_that_are_shown(shown):
    found = schema.recipe(f"<h1>Tart</h1>{shown}{METHOD}")
    assert (found.ingredients, found.ingredient_groups, found.instructions) == (LINES, GROUPS, ["Mix.", "Bake."])


@pytest.mark.parametrize("shown", SHOWN)
def test_declared_ingredients_take_the_headings_that_are_shown(shown):
    found = schema.recipe(declared(shown + METHOD, recipeIngredient=LINES))
    assert (found.ingredients, found.ingredient_groups) == (LINES, GROUPS)
    assert (found.sources["ingredients"], found.sources["ingredient_groups"]) == ("json_ld", "html")


def test_headings_over_other_lines_are_not_taken():
    found = schema.recipe(declared(SHOWN[0], recipeIngredient=[*LINES, "salt"]))
    assert found.ingredient_groups == [Group(None, [*LINES, "salt"])]


@pytest.mark.parametrize(
    "written",
    [
        ["For the dough:", *LINES[:2], "Filling:", LINES[2]],
        "For the dough:\n200 g flour\n1 egg\nFilling:\n2 tbsp jam",
        [{"@type": "ItemList", "name": group.title, "itemListElement": group.items} for group in GROUPS],
    ],
)
def test_ingredient_groups_that_are_declared(written):
    found = schema.recipe(declared(recipeIngredient=written))
    assert (found.ingredients, found.ingredient_groups) == (LINES, GROUPS)


def test_instruction_groups():
    def section(name, *steps):
        return {
            "@type": "HowToSection",
            "name": name,
            "itemListElement": [{"@type": "HowToStep", "text": s} for s in steps],
        }

    found = schema.recipe(
        declared(recipeInstructions=["Heat.", section("Dough", "Mix.", "Roll."), section("Top", "Spread."), "Eat."])
    )
    expected = [
        Group(None, ["Heat."]),
        Group("Dough", ["Mix.", "Roll."]),
        Group("Top", ["Spread."]),
        Group(None, ["Eat."]),
    ]
    assert found.instruction_groups == expected
    assert found.to_dict()["instruction_groups"][1] == {"title": "Dough", "items": ["Mix.", "Roll."]}
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_step_that_ends_with_a_colon_is_not_lost():
    steps = ["Mix.", "Now add the following to the bowl:", "Serve with:"]
    assert schema.recipe(declared(recipeInstructions=steps)).instructions == steps


def test_steps_under_numbered_headings():
    page = f"{SHOWN[0]}<h2>Directions</h2><h2>Step 1</h2><p>Mix.</p><h2>Step 2</h2><p>Bake.</p><h2>Notes</h2><p>Keeps."
    assert schema.recipe(page).instruction_groups == [Group(None, ["Mix.", "Bake."])]


def test_sections_for_each_part_are_one_list():
    page = "<h2>Ingredients for the dough</h2><ul><li>1 egg</ul><h2>Ingredients for the top</h2><ul><li>2 figs</ul>"
    expected = [Group("Ingredients for the dough", ["1 egg"]), Group("Ingredients for the top", ["2 figs"])]
    assert schema.recipe(page + METHOD).ingredient_groups == expected


def test_a_recipe_without_headings():
    lines = ["2 cups flour", "1 tsp salt", "3 eggs"]
    found = schema.recipe(
        f"<h1>Pasta</h1><ul>{''.join(f'<li>{line}' for line in lines)}</ul><p>Knead.<p>Roll.<h2>More</h2><p>No"
    )
    assert (found.title, found.ingredients, found.instructions) == ("Pasta", lines, ["Knead.", "Roll."])


@pytest.mark.parametrize(
    "page",
    [
        "<h1>Shop</h1><ul><li>2 cups, blue<li>1 saucer<li>6 plates</ul><p>Free delivery.</p>",
        "<h1>Bar</h1><h2>Ingredients</h2><ul><li>cocoa 70%<li>sugar 29%<li>lecithin 1%</ul><p>May contain nuts.</p>",
        "<h1>Study</h1><h2>Method</h2><ol><li>Sample.<li>Count.</ol>",
    ],
)
def test_other_lists_are_no_recipe(page):
    assert schema.recipe(page) is None


def test_nothing_is_dropped_from_a_long_page():
    page = "<b>x</b>" * 400 + f"<h2>Ingredients</h2><ul>{'<li>salt' * 2000}</ul>{METHOD}"
    assert len(schema.recipe(page).ingredients) == 2000


def test_the_other_fields():
    nutrition = {"@type": "NutritionInformation", "calories": "240 kcal", "fatContent": " g", "sugarContent": 4,
                 "proteinContent": {"value": 3, "unitText": "g"}, "name": "Facts 1"}  # fmt: skip
    page = declared(
        description="Sweet.", url="/tart", recipeCategory="Dessert, Snack", recipeCuisine=["French"],
        keywords="jam,easy", nutrition=nutrition,
        aggregateRating={"ratingValue": 4, "ratingCount": "1,204", "reviewCount": 3},
    )  # fmt: skip
    found = schema.recipe(page, base_url="https://cook.example/")
    assert (found.description, found.url, found.rating_count) == ("Sweet.", "https://cook.example/tart", 1204)
    assert (found.categories, found.cuisines, found.keywords) == (["Dessert", "Snack"], ["French"], ["jam", "easy"])
    assert found.nutrition == {"calories": "240 kcal", "sugarContent": "4", "proteinContent": "3 g"}


def test_times_that_are_only_shown():
    page = (
        f"<h1>Tart</h1><p>Prep time: 10 mins</p><dl><dt>Cook time<dd>1 hr 5 min</dl><p>Serves 4</p>{SHOWN[0]}{METHOD}"
    )
    found = schema.recipe(page)
    assert (found.prep_time, found.total_time, found.yields) == (timedelta(minutes=10), timedelta(minutes=75), "4")


def test_the_locale_settles_a_unit():
    page = declared(totalTime="2 s")
    assert [schema.recipe(page, locale=tag).total_time.seconds for tag in ("en", "tr")] == [2, 7200]


def test_selectors():
    page = declared(
        "<ul id=buy><li>Top:<li><p>2</p><p>figs</p></ul><p id=n>Fat: 3 g</p><i>5 min</i>", recipeIngredient=LINES
    )
    found = schema.recipe(
        page, selectors={"ingredients": "#buy li", "nutrition": "#n", "total_time": "i", "title": "u"}
    )
    assert (found.title, found.ingredient_groups, found.nutrition) == (None, [Group("Top", ["2 figs"])], {"Fat": "3 g"})
    assert (found.total_time, found.sources["ingredients"]) == (timedelta(minutes=5), "selector")
    assert schema.recipe(page, selectors={"ingredients": "#gone"}).ingredients == []


def test_many_descriptions_read_a_shared_list_once(monkeypatch):
    lines = []
    monkeypatch.setattr(groups.Grouping, "add_written", lambda _, line: lines.append(line))
    recipes = [{"@type": "Recipe", "name": "Tart", "recipeInstructions": {"@id": "#steps"}}] * 50
    block = json.dumps([*recipes, {"@id": "#steps", "itemListElement": ["-"] * 50}])
    assert schema.recipe(f'<script type="application/ld+json">{block}</script>').title == "Tart"
    assert len(lines) == 50


def test_many_empty_lists_stay_within_the_limits():
    item = '<div itemscope itemtype="https://schema.org/Recipe"><b itemprop=name>Tart</b><p itemprop=step>-</p></div>'
    assert schema.recipe(item * 4000).instructions == []


def soup(extra="", **properties):
    block = json.dumps({"@type": "Recipe", "name": "Soup", **properties})
    return schema.recipe(f'<script type="application/ld+json">{block}</script>{extra}')


@pytest.mark.parametrize(
    "ingredient",
    [
        {"@type": "PropertyValue", "value": 200, "unitCode": "GRM"},
        {"@type": "QuantitativeValue", "value": 200, "unitText": "g"},
        {"@type": "HowToSupply", "requiredQuantity": "200 g"},
        {"@type": "HowToSupply", "requiredQuantity": {"value": 200, "unitText": "g"}},
        {"amount": "200", "unit": "g"},
    ],
)
def test_an_ingredient_in_parts_keeps_its_amount(ingredient):
    assert soup(recipeIngredient=[{**ingredient, "name": "Mehl"}]).ingredients == ["200 g Mehl"]


@pytest.mark.parametrize(
    "time", ["1-1/2 hours", "1 and 1/2 hours", {"value": 1.5, "unitCode": "HUR"}, {"value": 90, "unitText": "minutes"}]
)
def test_a_time_in_parts(time):
    assert soup(totalTime=time).total_time.total_seconds() == 5400


def test_steps_are_in_the_order_of_their_positions():
    steps = [{"@type": "ListItem", "position": position, "name": name} for position, name in ((10, "Eat"), (9, "Cook"))]
    assert soup(recipeInstructions={"@type": "ItemList", "itemListElement": steps}).instructions == ["Cook", "Eat"]


@pytest.mark.parametrize(
    ("written", "yields"),
    [(["4-6", "4-6 pots"], "4-6 pots"), (["4", "4-6"], "4-6"), (["1.5", "1.5 l"], "1.5 l"), (0, None)],
)
def test_the_yield_that_says_most(written, yields):
    assert soup(recipeYield=written).yields == yields


@labelled
@pytest.mark.parametrize(
    ("markup", "name"),
    [("<title>Soup - Voice</title>", "Soup - Voice"), ('<meta property="og:site_name" content="Voice">', "Voice")],
)
def test_the_sites_name_is_no_part_of_the_title(markup, name):
    yield Example("recipe", ld({"@type": "Recipe", "name": name}) + markup + "<h1>Soup</h1>", title="Soup")


def test_the_author_of_the_page_that_it_is_part_of():
    assert soup(isPartOf={"@type": "WebPage", "author": "Ada"}).authors == ["Ada"]


@labelled
@pytest.mark.parametrize(
    ("title", "names", "lines"),
    [
        ("Ingredients", ["flour", "eggs", "milk"], ["200 g flour", "2 eggs", "1 cup milk"]),
        ("Ingrédients", ["Farine", "Sucre"], ["250 g de farine", "100 g de sucre"]),
    ],
)
def test_the_page_gives_the_amounts_that_declared_ingredients_lack(title, names, lines):
    shown = f"<h1>Tart</h1><h2>{title}</h2><ul>{''.join(f'<li>{line}' for line in lines)}</ul>"
    yield Example("recipe", ld({"@type": "Recipe", "recipeIngredient": names}) + shown, ingredients=lines)
    others = ["sugar", "butter", "salt", "jam"]
    yield Example("recipe", ld({"@type": "Recipe", "recipeIngredient": others}) + shown, ingredients=others)


@pytest.mark.parametrize(("shown", "yields"), [("<p>Portionen: 4", "4"), ("<p>Serves 4<p>Serves 2", None)])
def test_a_shown_yield_fills_a_declared_recipe_unless_teasers_have_others(shown, yields):
    assert soup(shown).yields == yields
