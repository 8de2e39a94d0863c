"""What someone who writes in the page, or in a field with the widget, relies on. Each runs in Chromium and Firefox."""

import os
import ssl
import subprocess
from itertools import count

import browsers
import pytest
from helpers import DRAWN
from server import proxy, serving

CANDIDATES = "texts('[role=option] span')"
TOKEN = "0123456789abcdef"
NUMBERS = count()


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def new_tab(request):
    if not (getattr(browsers, request.param.upper()) or os.environ.get("CI")):
        pytest.skip(f"needs {request.param}")
    with getattr(browsers, request.param)() as new_tab:
        yield new_tab


@pytest.fixture
def tab(new_tab):
    with new_tab() as tab:
        yield tab


def open_page(tab, address):
    tab.open(address)
    tab.expect("one('#text').placeholder.startsWith('Type')")
    tab.get("one('#text').focus()")
    return tab


@pytest.fixture
def page(tab, server):
    return open_page(tab, server.page)


@pytest.fixture
def host(tab, server, site, site_folder):
    """Opens another site's page, in which the first field with a widget gets the focus."""

    def host(html, widget=server.url, is_connected=True):
        name = f"{next(NUMBERS)}.html"
        script = f'<script type="module" src="{widget}/widget.js"></script>'
        (site_folder / name).write_text(f"<!doctype html><meta charset=utf-8>{html}{script}", "utf-8")
        tab.open(f"{site}/{name}")
        tab.expect("one('[data-wenzi]').wenzi?.isConnected", is_connected)
        tab.get("one('[data-wenzi]').focus()")
        return tab

    return host


@pytest.fixture(scope="module")
def slow(server):
    with proxy(server.port, delay=0.1) as port:
        yield f"http://127.0.0.1:{port}"


@pytest.fixture(scope="module")
def locked(site, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("locked"), "--allow-origin", site, "--learn", WENZI_TOKEN=TOKEN) as server:
        yield server


def holds(tab, text, selector="textarea, input"):
    tab.expect(f"one({selector!r}).value", text)


def writes(page, text):
    holds(page, text, "#text")


def composes(tab, keys):
    tab.type(keys)
    tab.expect("texts('.preedit')", [f"{keys}\u2060"])


def choose(page, name, value):
    menu = f"one('[name={name}]')"
    page.get(f"[{menu}.focus(), {menu}.value = {value!r}]")
    page.get(f"{menu}.dispatchEvent(new Event('change', {{ bubbles: true }}))")


@pytest.mark.parametrize("move", [lambda tab: tab.type("{Tab}"), lambda tab: tab.click("#next")], ids=["tab", "click"])
def test_a_prediction_takes_neither_tab_nor_a_click_on_the_next_field(host, move):
    tab = host("<form><input data-wenzi><br><input id=next></form>")
    tab.type("zhangsan ")
    tab.expect("one('input').wenzi.view.commit === '张三' && one('input').wenzi.view.candidates.length > 0")
    move(tab)
    tab.expect("document.activeElement.id", "next")
    holds(tab, "张三")


def test_a_prediction_can_be_clicked(page):
    page.type("shengri ")
    page.expect(f"{CANDIDATES}[0]", "快乐")
    page.click("[role=option]")
    writes(page, "生日快乐")


@pytest.mark.parametrize("by_script", [False, True])
def test_what_is_committed_on_leaving_is_undone_and_redone(page, by_script):
    page.type("nihao,shijie.")
    composes(page, "ok")
    if by_script:
        page.get("one('#copy').focus()")
    else:
        page.click("[value=en]")
    writes(page, "你好，世界。ok")
    page.expect("document.activeElement.id", "copy" if by_script else "text")
    page.get("one('#text').focus()")
    page.type("{Control+z}")
    shorter = page.get("one('#text').value")
    assert shorter != "你好，世界。ok" and "你好，世界。ok".startswith(shorter)
    page.type("{Control+z}" + "{Control+Shift+z}" * 2)
    writes(page, "你好，世界。ok")


def test_the_caret_stays_in_view(page):
    page.type("hao {Enter}" * 9 + "zaijian ")
    writes(page, "好\n" * 9 + "再见")
    page.expect("one('#text').scrollHeight - one('#text').scrollTop - one('#text').clientHeight < 25")
    page.expect("one('#text').scrollTop > 100")


@pytest.mark.parametrize("keys", ["shi", "zhongguoren"])
def test_the_arrow_stays_under_the_pointer(page, keys):
    composes(page, keys)
    point = page.middle("[aria-label='next page']")
    seen = [page.get(CANDIDATES)]
    for _ in range(2):
        page.drag(point)
        page.expect(f"{CANDIDATES}[0] !== {seen[-1][0]!r}")
        seen.append(page.get(CANDIDATES))
    assert len({text for listed in seen for text in listed}) == 15
    writes(page, "")


def test_the_draft_and_the_choices_outlast_a_reload(page):
    choose(page, "script", "taiwan")
    choose(page, "layout", "xiaohe")
    page.type("tzfa ")
    writes(page, "頭髮")
    composes(page, "ni")
    page.reload()
    writes(page, "頭髮ni")
    page.expect("[one('[name=script]').value, one('[name=layout]').value]", ["taiwan", "xiaohe"])
    page.get("one('#text').focus()")
    page.type(",xtxi ")
    writes(page, "頭髮ni，學習")


def test_a_form_has_its_text_after_back_and_keeps_its_autocomplete(host, site_folder):
    (site_folder / "sent.html").write_text("<title>Sent</title>")
    tab = host("<form action=sent.html><input name=q data-wenzi autocomplete=name><button>Send</button></form>")
    tab.type("nihao ")
    holds(tab, "你好")
    tab.type("{Enter}")
    tab.expect("document.title", "Sent")
    tab.back()
    tab.expect("[one('input')?.value, one('input')?.autocomplete]", ["你好", "name"])


def test_the_first_key_after_the_server_is_back_is_converted_and_the_pads_error_goes(tab, words):
    def draw():
        x, y = tab.middle("#pad svg")
        tab.drag(*((x + across - 50, y + down - 50) for across, down in DRAWN["大"][0]))

    with serving(words) as old:
        open_page(tab, old.page)
    tab.expect("texts('#status')[0]?.includes('wenzi serve')")
    tab.click("#pad summary")
    draw()
    tab.expect("texts('#pad output')[0]?.includes('does not answer')")
    tab.click("#pad .clear")
    tab.expect("texts('#pad output')", [])
    draw()
    tab.expect("texts('#pad output').length", 1)
    tab.click("#text")
    tab.type("1")
    writes(tab, "1")
    with serving(words, "--port", str(old.port)):
        tab.type("beijing ")
        writes(tab, "1北京")
        tab.expect("texts('#pad output, #status')", [], seconds=90)  # The first drawing waits for compiling.


FORM = """<form onsubmit="sent.push(String(new URLSearchParams(new FormData(this, event.submitter)))); return false">
    <input name=q data-wenzi>{}</form><script>var sent = []</script>"""


@pytest.mark.parametrize(
    ("rest", "sent"),
    [
        ("<button type=button>No</button><button name=do value=save>Save</button>", ["q=%E4%BD%A0&do=save"]),
        ("<button disabled>Save</button>", []),
        ("", ["q=%E4%BD%A0"]),
        ("<input name=other>", []),
    ],
)
def test_enter_on_a_slow_line_sends_what_it_would_on_a_fast_one(host, slow, rest, sent):
    tab = host(FORM.format(rest), slow)
    tab.type("ni {Enter}.")
    holds(tab, "你。")
    assert tab.get("sent") == sent


@pytest.mark.parametrize("is_slow", [False, True])
@pytest.mark.parametrize("leave", [lambda tab: tab.click("#next"), lambda tab: tab.get("one('#next').focus()")])
def test_a_fields_rules_hold_when_it_is_left_with_keys_open(host, server, slow, is_slow, leave):
    html = "<input data-wenzi maxlength=3 onchange='document.title = value'><p style='height: 9em'></p><input id=next>"
    tab = host(html, slow if is_slow else server.url)
    tab.type("nihao")
    leave(tab)
    tab.expect("[one('input').value, document.title, document.activeElement.id]", ["nih", "nih", "next"])
    tab.type("ok")
    holds(tab, "ok", "#next")


def test_late_keys_that_are_no_text_act_where_they_were_typed(host, slow):
    tab = host("<textarea data-wenzi></textarea><input id=next>", slow)
    tab.type("nihao {Backspace}{Enter}zaijian {Tab}ok")
    holds(tab, "你\n再见")
    tab.expect("[document.activeElement.id, one('#next').value]", ["next", "ok"])


@pytest.mark.parametrize(("act", "text"), [("field.wenzi.detach()", "你好"), ("field.form.reset()", "")])
def test_late_text_outlasts_detaching_but_not_a_reset(host, slow, act, text):
    tab = host("<form><input id=field data-wenzi></form>", slow)
    tab.type("nihao ")
    tab.get(act)
    tab.get("field.wenzi.explain()")  # Its answer comes after all others.
    holds(tab, text)


@pytest.mark.parametrize("attribute", ["", "data-wenzi-token=wrong"])
def test_a_widget_with_a_wrong_token_says_so(host, locked, attribute):
    tab = host(f"<input data-wenzi {attribute}>", locked.url, is_connected=False)
    tab.expect("texts('[role=alert]')[0]?.includes('WENZI_TOKEN')")
    tab.type("ok")
    holds(tab, "ok")
    tab.get(f"one('input').wenzi.setToken({TOKEN!r})")
    tab.type(",nihao ")
    holds(tab, "ok，你好")
    tab.expect("texts('[role=alert]')", [])


@pytest.mark.parametrize("token", ["abc%zz", "%E4%BD%A0"])
def test_a_page_with_a_broken_token_says_so(tab, locked, token):
    tab.open(f"{locked.url}/#token={token}")
    tab.expect("texts('#status')[0]?.includes('token is missing or wrong')")
    tab.click("#text")
    tab.type("ok")
    writes(tab, "ok")


@pytest.mark.parametrize("keys", ["toufa", "v1005", "mimici", "shi="])
def test_the_why_view_has_the_bars_candidates(page, keys):
    choose(page, "script", "traditional" if keys == "toufa" else "simplified")
    page.type(keys)
    page.expect("texts('.preedit')", [keys.rstrip("=") + "\u2060"])
    page.expect(f"{CANDIDATES}.length > 0 && String({CANDIDATES}) === String(texts('tbody th'))")
    if keys != "v1005":
        page.expect("texts('tbody tr:first-child td').filter((text) => /\\d/.test(text)).length", 4)


def test_a_click_in_the_why_view_keeps_the_composition(page):
    composes(page, "fangan")
    page.expect("texts('tbody th')[1]", "反感")
    page.click("tbody tr:nth-child(2)")
    page.expect("texts('tr.traced th')", ["反感"])
    page.type(" ")
    writes(page, "方案")


def test_copy_at_a_phones_width(page):
    page.resize(360, 640)
    page.click("#copy")
    assert page.get("texts('#copy')") == ["Copy"]
    page.click("#text")
    page.type("{Enter}" * 3 + "shengri ")
    writes(page, "\n\n\n生日")
    page.click("#copy")
    page.expect("texts('#copy')", ["Copied"])
    page.type("{Control+v}")
    writes(page, "\n\n\n生日" * 2)


def test_the_hosts_styles_draw_no_box(host):
    tab = host("<style>div, [popover], * { padding: 20px; border: 3px solid !important }</style><input data-wenzi>")
    composes(tab, "nihao")
    assert tab.get("['width', 'height'].map((side) => one('.wenzi-overlay').getBoundingClientRect()[side])") == [0, 0]
    tab.click("[role=option]")
    holds(tab, "你好")


def test_a_popover_stays_open(host):
    tab = host("<div popover id=box><input data-wenzi></div><script>box.showPopover()</script>")
    composes(tab, "ni")
    tab.type("{Escape}")
    composes(tab, "nihao")
    tab.click("[role=option]")
    holds(tab, "你好")
    assert tab.get("box.matches(':popover-open')")


def test_words_are_listed_added_and_forgotten(tab, locked):
    page = open_page(tab, f"{locked.url}/#token={TOKEN}")
    page.click("#words summary")
    page.click("#words [name=text]")
    page.type("zhang wei ")
    page.expect("/^[^a-z]{2}$/.test(one('#words [name=text]').value)")
    name = page.get("one('#words [name=text]').value")
    page.type("{Tab}qqq{Enter}")
    page.expect(f"texts('#words li span, #words li small').join().includes('{name},qqq')")
    page.click("#text")
    page.type("qqq ")
    writes(page, name)
    page.click(f"[aria-label='Forget {name}']")
    page.expect(f"texts('#words li span').includes('{name}')", False)
    page.click("#text")
    composes(page, "qqq")
    assert name not in page.get(CANDIDATES)


def test_behind_a_proxy_with_tls(tab, locked, tmp_path):
    key, tls = tmp_path / "key.pem", ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    command = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=127.0.0.1", "-keyout", key]
    (tmp_path / "certificate.pem").write_bytes(subprocess.run(command, capture_output=True, check=True).stdout)
    tls.load_cert_chain(tmp_path / "certificate.pem", key)
    with proxy(locked.port, tls=tls) as port:
        page = open_page(tab, f"https://127.0.0.1:{port}/#token={TOKEN}")
        page.type("nihao ")
        writes(page, "你好")
        page.click("#words summary")
        page.expect("texts('#words li').length > 0 && !texts('#words li')[0].includes('Cannot')")
