"""A lecture: a lecturer who has only a clicker, and a class that watches."""

from playwright.sync_api import expect

from support.browser import serious_findings


def settled(page):
    expect(page.locator("#lesson")).to_have_attribute("data-ready", "true")
    return page.locator("#lesson")


def press(page, key):
    page.keyboard.press(key)
    page.evaluate("new Promise(requestAnimationFrame)")
    return settled(page).inner_text()


def test_page_down_comes_to_each_point_and_page_up_undoes_each_press(page, server):
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{server.url}/?lesson=3-open-loop")
    seen = [settled(page).inner_text()]
    while "Both ✓" not in " ".join(seen[-1].split()):
        seen.append(press(page, "PageDown"))
    for point in ("the moves win", "same moves lose", "certainly safe", "certain death"):
        assert any(point in text for text in seen), point
    for text in reversed(seen[:-1]):
        assert press(page, "PageUp") == text


def test_page_up_closes_the_list_that_the_last_press_opened(page, server):
    page.goto(f"{server.url}/?lesson=4-redundant-actions&step=4")
    settled(page)
    last = press(page, "PageDown")
    page.keyboard.press("PageDown")
    expect(page.locator("#lessons")).to_be_visible()
    assert press(page, "PageUp") == last
    expect(page.locator("#lessons")).to_be_hidden()


def test_a_spotlight_inside_a_decision_has_its_figures(page, server):
    page.goto(f"{server.url}/?lesson=2-mcts&step=2")
    settled(page)
    expect(page.locator("#decision button[data-action]:visible")).to_have_count(4)


def droppable(page):
    """Returns a function that cuts the page's socket, and waits for the next."""
    page.add_init_script("""
        window.sockets = [];
        window.WebSocket = class extends WebSocket {
          constructor(address) { super(address); sockets.push(this); }
        };
    """)

    def drop():
        page.evaluate("window.dropped = sockets.at(-1); dropped.close()")
        page.wait_for_function(
            "() => sockets.at(-1) !== dropped && sockets.at(-1).readyState === 1"
        )

    return drop


def test_watchers_read_along_and_wait_for_the_answer(page, server):
    watcher = page.context.new_page()
    drop_lecturer, drop_watcher = droppable(page), droppable(watcher)
    page.goto(f"{server.url}/?game=crypt&agent=random")
    expect(page.locator("#decision h2")).to_contain_text("plays")
    page.locator("#watch-link").dispatch_event("click")
    watcher.goto(page.locator("#notices").get_by_text("?watch=").inner_text())
    expect(watcher.locator("#caption")).to_contain_text("Watching crypt")

    def expect_open_prediction():
        expect(watcher.locator("#lesson")).to_contain_text("Which move will it play?")
        expect(watcher.locator("#decision h2")).to_contain_text("RIGHT")
        expect(watcher.locator("#decision")).to_be_hidden()
        expect(watcher.locator("#lesson .right")).to_have_count(0)

    page.goto(f"{server.url}/?lesson=1-forward-model&step=2")
    expect_open_prediction()
    assert serious_findings(watcher) == []
    for disturb in (watcher.reload, page.reload, drop_lecturer, drop_watcher):
        disturb()
        expect_open_prediction()
        settled(page)
        page.keyboard.press("PageDown")
        expect(watcher.locator("#lesson")).to_contain_text("ends nearest to the flag")
        expect(watcher.locator("#decision")).to_be_visible()
        page.keyboard.press("PageUp")
        expect(watcher.locator("#decision")).to_be_hidden()

    page.get_by_role("button", name="Step 4").click()
    page.keyboard.press("PageDown")
    expect(watcher.locator("#lesson .control b")).to_have_text("2")
    expect(watcher.locator("#lesson .remark")).to_contain_text("It looked at")
    expect(watcher.get_by_role("button", name="Next", exact=True)).to_be_hidden()
    page.get_by_role("button", name="Leave the lesson").click()
    expect(watcher.locator("#lesson")).to_be_hidden()
    expect(watcher.locator("#decision")).to_be_visible()
