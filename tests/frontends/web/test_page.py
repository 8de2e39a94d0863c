"""The page and the widget in headless Chromium."""

import os
import re

import pytest
from browsers import CHROMIUM
from helpers import DRAWN, key_names, require_neural_extra
from playwright.sync_api import expect, sync_playwright
from server import serving

from wenzi.user.settings import save_setting

pytestmark = pytest.mark.skipif(not (CHROMIUM or os.environ.get("CI")), reason="needs Chromium")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        assert CHROMIUM
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])


@pytest.fixture
def tab(browser):
    context, errors, hosts = browser.new_context(), [], set()
    tab = context.new_page()
    tab.on("pageerror", lambda error: errors.append(error))
    tab.on("request", lambda request: hosts.add(request.url.split("/")[2].partition(":")[0]))
    yield tab
    context.close()
    assert (errors, hosts) == ([], {"127.0.0.1"})


@pytest.fixture
def page(tab, server):
    tab.goto(server.page)
    expect(tab.get_by_placeholder("Type pinyin")).to_be_focused()
    return tab


def keys(page, keys):
    for key in key_names(keys):
        page.keyboard.press(key)


def holds(page, text, preedit=None):
    expect(page.get_by_role("textbox")).to_have_value(text)
    if preedit:
        expect(page.locator(".preedit")).to_have_text(preedit + "\u2060")
    elif preedit is not None:
        expect(page.locator(".preedit")).to_be_hidden()


def options(page):
    return page.get_by_role("listbox").get_by_role("option").locator("span")


def test_type_page_and_pick(page):
    keys(page, "nihao")
    holds(page, "", "nihao")
    expect(options(page).first).to_have_text("你好")
    keys(page, " ,shi")
    holds(page, "你好，", "shi")
    seen = options(page).all_inner_texts()
    for turn in (lambda: keys(page, "="), page.get_by_label("next page").click):
        turn()
        expect(options(page).first).not_to_have_text(seen[-5])
        seen += options(page).all_inner_texts()
    assert len(set(seen)) == 15
    options(page).nth(3).click()
    keys(page, ".fangan2")
    holds(page, f"你好，{seen[13]}。反感", "")


def test_correct(page):
    keys(page, "zhognguo nihaox{Backspace} wrong{Escape}{ArrowLeft}{ArrowLeft}ren {End}{Enter}abc{Enter}")
    holds(page, "中国人你好\nabc", "")
    keys(page, "{Control+a}{Backspace}fangan2{Enter}fangan")
    expect(options(page).first).to_have_text("反感")
    expect(page.locator("tbody tr").first.locator("td").nth(2)).to_contain_text("+")


def test_notes_and_syllables_are_shown(page):
    keys(page, "zhongguoren")
    expect(page.locator(".preedit .split")).to_have_text(["g", "r"])
    keys(page, "{Escape}uniuniuniu")
    expect(page.get_by_role("listbox").locator(".note").first).to_have_text("bēn")


def test_cantonese(page):
    page.get_by_label("粵語").check()
    page.get_by_role("textbox").focus()
    keys(page, "neihou,ngodei ")
    holds(page, "你好，我哋", "")


def test_zhuyin(tab, user_dir):
    with serving(user_dir, "--layout", "zhuyin", "--script", "taiwan") as server:
        tab.goto(server.page)
        expect(tab.get_by_placeholder("Type Zhuyin")).to_be_focused()
        keys(tab, "w96j0 c")
        holds(tab, "", "台灣ㄏ")
        keys(tab, "{Backspace}{ArrowDown}2{Enter}")
        holds(tab, "臺灣", "")


def test_a_japanese_commit_is_undone(page):
    page.get_by_label("日本語").check()
    page.get_by_role("textbox").focus()
    keys(page, " neko {Enter}")
    holds(page, "　猫", "")
    keys(page, "{Control+Backspace}")
    holds(page, "　")
    keys(page, "{Control+i}{Enter}{Shift+Space}")
    holds(page, "　ネコ ", "")


def test_switch_language_by_keyboard_alone(page):
    keys(page, "ni {Shift}ok {Shift}xiexie {Escape}")
    holds(page, "你ok 谢谢", "")
    expect(options(page)).to_have_count(0)
    keys(page, "{Shift+Tab}{ArrowRight}{Tab}nihongo {Enter}teki{F7}{Enter}")
    expect(page.get_by_label("日本語")).to_be_checked()
    holds(page, "你ok 谢谢日本語テキ", "")


def test_script_and_punctuation(page):
    page.get_by_label("Script").select_option("taiwan")
    page.get_by_label("Chinese punctuation").uncheck()
    page.get_by_role("textbox").focus()
    keys(page, "toufa,")
    holds(page, "頭髮,")


def test_markup_stays_text(page):
    keys(page, "jiaobenben")
    for shown in (options(page).first, page.locator("tbody th").first, page.locator("g.traced")):
        expect(shown).to_contain_text("<script>window.ran=1</script>")
    keys(page, " {Shift}<script>ran=1</script>{Shift}ni")
    holds(page, "<script>window.ran=1</script><img src=x onerror=ran=1><script>ran=1</script>", "ni")
    assert (page.evaluate("window.ran"), page.locator("script").count(), page.locator("img").count()) == (None, 1, 1)


def test_why(page):
    keys(page, "zhegefangan")
    expect(page.locator("g.traced")).to_have_text(["方案", "这个"])
    expect(options(page).first).to_have_text("这个方案")
    expect(page.locator("tbody th")).to_have_text(options(page).all_inner_texts())
    row = page.locator("tbody tr", has_text="着")
    row.focus()
    expect(page.locator("g.traced")).to_have_text(["着"])
    *terms, score = (float(cell.replace("−", "-")) for cell in row.locator("td").all_inner_texts())
    assert sum(terms) == pytest.approx(score, abs=0.02) and score < 0


def test_leaving_a_shortcut_and_undo_keep_the_text_right(page):
    keys(page, "nihao shi")
    holds(page, "你好", "shi")
    page.get_by_role("heading").click()
    holds(page, "你好shi", "")
    page.get_by_role("textbox").focus()
    keys(page, "jie")
    holds(page, "你好shi", "jie")
    keys(page, "{Control+a}zaijian ")
    holds(page, "再见")
    keys(page, "{Control+z}")
    holds(page, "你好shijie")


def slow_down(tab):
    tab.add_init_script("""const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) {
            window.socket = this;
            setTimeout(() => send.call(this, text), 300);
        };""")


@pytest.fixture
def form(tab, server, site, site_folder):
    """On a slow line. Its title is what was last sent."""
    (site_folder / "form.html").write_text(f"""<!doctype html>
        <form onsubmit="document.title = this.q.value; return false"><input type="email" data-wenzi>
        <textarea name="q" data-wenzi onkeydown="if (event.key == 'Enter' && !event.shiftKey) document.title = value">
AAAA BBBB</textarea><input type="password"><button>Send</button></form>
        <script type="module" src="{server.url}/widget.js"></script>""")
    slow_down(tab)
    tab.goto(f"{site}/form.html")
    tab.locator("textarea").focus()
    keys(tab, "{End}")
    return tab


@pytest.mark.parametrize(
    ("typed", "text", "password"),
    [
        ("xiexie {Control+a}", "AAAA BBBB谢谢", ""),
        ("ni{Enter}{Tab}ta ", "AAAA BBBBni", "ta "),
        ("ni {Shift+Enter}hao {Shift+ArrowLeft}wo ", "AAAA BBBB你\n我", ""),
        ("nihaox{Shift+Backspace} ", "AAAA BBBB你好", ""),
    ],
)
def test_late_text_goes_where_it_was_typed(form, typed, text, password):
    form.wait_for_timeout(700)
    keys(form, typed)
    expect(form.locator("textarea")).to_have_value(text)
    expect(form.locator("[type=password]")).to_have_value(password)


@pytest.mark.parametrize("send", [lambda tab: keys(tab, "{Enter}"), lambda tab: tab.get_by_text("Send").click()])
def test_the_page_sends_late_text_too(form, send):
    form.wait_for_timeout(700)
    keys(form, "nihao ")
    send(form)
    expect(form).to_have_title("AAAA BBBB你好")


def test_the_first_word_after_a_lost_session_is_whole(form):
    form.wait_for_timeout(700)
    form.evaluate("new Promise((closed) => { socket.addEventListener('close', closed); socket.close(); })")
    keys(form, "nihao ")
    expect(form.locator("textarea")).to_have_value("AAAA BBBB你好")


def test_keys_are_typed_as_they_are_if_the_server_is_silent(page):
    page.evaluate("WebSocket.prototype.send = () => {}; 0")
    keys(page, "hello")
    expect(page.get_by_role("textbox")).to_have_value("hello", timeout=10_000)


def test_english_outlasts_a_change_of_script(page):
    page.get_by_text("ABC").click()
    page.get_by_label("Script").select_option("taiwan")
    page.get_by_role("textbox").focus()
    keys(page, "ok ")
    holds(page, "ok ")


def test_keys_keep_their_order_on_a_slow_line(tab, server):
    slow_down(tab)
    tab.goto(server.url)
    keys(tab, "nihao {Enter}12{Backspace}{ArrowLeft}di {End}{Shift}ok{Shift}fangan{ArrowDown} ")
    holds(tab, "你好\n第1ok反感")


def test_on_a_phone(page):
    page.set_viewport_size({"width": 320, "height": 640})
    page.keyboard.insert_text("jintianxiawu")
    device = page.context.new_cdp_session(page)
    device.send("Input.imeSetComposition", {"text": "qugongyuan", "selectionStart": 10, "selectionEnd": 10})
    page.keyboard.insert_text("qugongyuan")
    holds(page, "", "jintianxiawuqugongyuan")
    bar = page.get_by_role("listbox").bounding_box()
    assert 0 <= bar["x"] <= 320 - bar["width"] and page.evaluate("document.documentElement.scrollWidth") == 320
    options(page).first.click()
    holds(page, "今天下午去公园")


def test_a_phones_keyboard_deletes_and_corrects(page):
    def compose(*texts):
        for text in texts:
            device.send(
                "Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)}
            )
        page.keyboard.insert_text(texts[-1])

    def delete():
        """A phone sends no key that has a name."""
        key = {"key": "Unidentified", "windowsVirtualKeyCode": 229, "commands": ["deleteBackward"]}
        device.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **key})

    device = page.context.new_cdp_session(page)
    compose("n", "ni", "nihap", "niha", "nihaox")
    holds(page, "", "nihaox")
    delete()
    holds(page, "", "nihao")
    page.keyboard.insert_text(" ")
    holds(page, "你好", "")
    delete()
    holds(page, "你", "")
    compose("men")
    page.keyboard.insert_text(" ")
    holds(page, "你们", "")


def test_dark(page):
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).not_to_have_css("background-color", light)


def test_the_widget_in_another_site(tab, server, site, site_folder):
    (site_folder / "index.html").write_text(f"""<!doctype html>
        <form onsubmit="document.title = this.q.value; return false"><input name="q" data-wenzi="ja"></form>
        <script type="module" src="{server.url}/widget.js"></script>""")
    tab.goto(site)
    tab.get_by_role("textbox").focus()
    keys(tab, "nihongo {Enter}{Enter}")
    expect(tab).to_have_title("日本語")


def test_the_printed_address_opens_the_owners_words_also_after_a_reload(page):
    for times in (1, 2):
        keys(page, "mimici ")
        holds(page, "秘蜜磁" * times)
        expect(page.get_by_role("status")).to_be_hidden()
        page.reload()
        expect(page.get_by_placeholder("Type pinyin")).to_be_focused()
    assert page.context.cookies() == []


@pytest.mark.parametrize("fragment", ["", "#token=%E8%25%"])
def test_without_the_secret_the_page_has_the_model_alone_and_says_so(tab, server, engine, fragment):
    tab.goto(f"{server.url}/{fragment}")
    expect(tab.get_by_role("status")).to_contain_text("Your words and settings are not in use")
    keys(tab, "mimici ")
    holds(tab, engine.convert("mimici")[0].text)


def test_after_a_restart_typing_goes_on_and_the_new_address_keeps_the_text(tab, words):
    with serving(words) as old:
        tab.goto(old.page)
        keys(tab, "mimici ")
        holds(tab, "秘蜜磁")
    expect(tab.get_by_role("alert")).to_contain_text("No session")
    with serving(words, "--port", str(old.port)) as new:
        keys(tab, ",nihao ,mimici ")
        expect(tab.get_by_role("textbox")).to_have_value(re.compile("^秘蜜磁，你好，(?!秘蜜磁)...$"))
        text = tab.get_by_role("textbox").input_value()
        expect(tab.get_by_role("status")).to_contain_text("new at each start")
        tab.goto(new.page)
        expect(tab.get_by_role("status")).to_be_hidden()
        keys(tab, ",mimici ")
        holds(tab, text + "，秘蜜磁")
        expect(tab.get_by_role("status")).to_be_hidden()
        expect(tab.get_by_role("alert")).to_be_hidden()


def test_with_a_token_and_then_no_server(tab, user_dir):
    with serving(user_dir, WENZI_TOKEN="a+b/" * 4) as server:
        tab.goto(server.url)
        expect(tab.get_by_role("alert")).to_contain_text("token")
        tab.goto(f"{server.url}/?#token={'a+b/' * 4}")
        keys(tab, "nihao shi")
        holds(tab, "你好", "shi")
        expect(tab.get_by_role("status")).to_be_hidden()
    expect(tab.get_by_role("alert")).to_contain_text("No session")
    keys(tab, "jie")
    holds(tab, "你好shijie", "")


@pytest.mark.parametrize("pointer", ["mouse", "pen", "touch"])
def test_a_drawn_character_is_committed(page, pointer):
    keys(page, "wo ")
    page.get_by_text("Draw a character").click()
    box, device = page.get_by_label("Drawing pad").bounding_box(), page.context.new_cdp_session(page)
    for stroke in [*DRAWN["大"], [(10, 90), (90, 95)]]:
        points = [{"x": box["x"] + 2 * x, "y": box["y"] + 2 * y} for x, y in stroke]
        for phase, point in [(0, points[0]), *((1, point) for point in points[1:]), (2, points[-1])]:
            if pointer == "touch":
                kind = ("touchStart", "touchMove", "touchEnd")[phase]
                device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point] * (phase < 2)})
            else:
                event = {"type": ("mousePressed", "mouseMoved", "mouseReleased")[phase], "pointerType": pointer}
                device.send("Input.dispatchMouseEvent", event | point | {"button": "left", "buttons": int(phase < 2)})
    expect(page.locator("#pad g path")).to_have_count(4)
    page.get_by_text("Undo stroke").click()
    candidates = page.get_by_label("Drawn characters").get_by_role("button")
    expect(candidates.first).to_have_text("大", timeout=90_000)  # the first drawing waits for compiling
    candidates.first.click()
    holds(page, "我大")
    expect(page.locator("#pad g path, #pad li")).to_have_count(0)


def test_a_late_neural_answer_appears_as_a_hint_and_tab_takes_it(tab, user_dir):
    require_neural_extra()
    save_setting(user_dir, "neural", True)
    with serving(user_dir) as server:
        tab.goto(server.page)
        expect(tab.get_by_placeholder("Type pinyin")).to_be_focused(timeout=60_000)
        keys(tab, "womamashiyiminghushi ,tazaiyiyuangongzuo")
        # No key waits for the model on so long a line.
        keys(tab, "meitiandouyaozhaoguhenduobingrenfeichangxinkuchangchangjiabandaoshenye")
        expect(tab.get_by_role("listbox").get_by_role("option", name="Tab")).to_contain_text("她在医院工作")
        keys(tab, "{Tab}")
        expect(tab.get_by_role("textbox")).to_have_value(re.compile("^我妈妈是一名护士，她在医院工作"))
