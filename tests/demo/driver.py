"""Drives the practice table in Chromium, as a person would.

async with open_table("gurps") as table, browse(table.url, PHONE) as page:
    await page.view_as("Alex")
    print(await page.command("roll", what="Stealth-2"))
    await page.screenshot("roll.png", first="Stealth")
"""

import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from playwright.async_api import async_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
NO_BROWSER = "Chromium is not installed"
needs_browser = pytest.mark.skipif(CHROMIUM is None, reason=NO_BROWSER)
OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
PHONE, DESKTOP = (390, 844), (1280, 800)


@asynccontextmanager
async def browse(url, screen=DESKTOP, *, scale=1):
    """A screen as narrow as a phone's is worked by touch. An error in the page's scripts fails the test."""
    if CHROMIUM is None:
        raise RuntimeError(NO_BROWSER)
    width, height = screen
    touch, errors = width <= PHONE[0], []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        viewport = {"width": width, "height": height}
        window = await browser.new_context(
            viewport=viewport, device_scale_factor=scale, has_touch=touch, is_mobile=touch
        )
        window.set_default_timeout(90_000)
        window.on("weberror", lambda each: errors.append(each.error))
        yield await _open_tab(window, url, touch)
        await browser.close()
    assert not errors


async def _open_tab(window, url, touch):
    tab = TablePage(await window.new_page(), touch)
    await tab.page.goto(url)
    await tab.ready()
    return tab


class TablePage:
    def __init__(self, page, touch):
        self.page = page
        self._touch = touch
        self._messages = page.locator("#channel-message-list article")

    async def ready(self):
        await self._until("preview.ready")

    async def another_tab(self, url):
        return await _open_tab(self.page.context, url, self._touch)

    async def status(self):
        """What the page says is under way or amiss."""
        return await self.page.locator("#action-status").text_content()

    async def messages(self):
        """The text of each message that the current viewer can see, oldest first."""
        return await self._messages.all_inner_texts()

    async def marked(self, mark):
        """The text of each message that is drawn as a `dm`, as a `ping` or as the `guide`'s."""
        return await self._marked(mark).all_inner_texts()

    async def buttons(self):
        """The labels of all that are in messages, oldest first."""
        return await self._messages.locator(".component-button").all_inner_texts()

    async def newest_is_on_screen(self):
        """Whether the last message, or as much of it as fits, can be read without scrolling."""
        window = await self.page.locator("#channel-timeline").bounding_box()
        last = await self._messages.last.bounding_box()
        shown = min(box["y"] + box["height"] for box in (window, last)) - max(window["y"], last["y"])
        return shown >= min(window["height"], last["height"]) - 1

    async def scroll_to_top(self):
        await self._messages.first.scroll_into_view_if_needed()

    async def wait_for(self, text):
        await self._messages.filter(has_text=text).last.wait_for()

    async def view_as(self, name):
        picker = self.page.locator("#viewer-picker")
        [viewer] = await picker.select_option(await picker.locator("option", has_text=name).get_attribute("value"))
        await self._until(f"preview.viewerId === '{viewer}' && preview.ready")

    async def command(self, name, /, **options):
        """Pick a command, fill in its options (a `Path` for a file) and send it. Returns the text that appeared."""
        await self.page.locator("#channel-composer-input").fill(f"/{name}")
        await self.page.locator(".command-entry").get_by_text(f"/{name}", exact=True).click()
        for option, value in options.items():
            await self._fill(option, value)
        return await self._act(self.page.locator("#send-message"))

    async def paste(self, line):
        """Send a whole line, such as "/hp change: -3". Returns the text that appeared."""
        return await self._act(self.page.locator("#send-message"), typed=line)

    async def press(self, label, mark=None):
        """Press the newest button with this label, in a message so marked if given. Returns the text that appeared."""
        messages = self._marked(mark) if mark else self._messages
        return await self._act(messages.get_by_role("button", name=label).last)

    async def pick(self, label, menu=""):
        """Open the newest menu that shows the words `menu`, and pick an option. Returns the text that appeared."""
        await self._use(self._messages.get_by_role("combobox").filter(has_text=menu).last)
        return await self._act(self.page.get_by_role("option", name=label).first)

    async def things_to_try(self):
        return await self._act(self.page.get_by_role("button", name="Things to try"))

    async def screenshot(self, path=None, *, first=None, last=None):
        """The whole page, or from the newest message that holds the text `first` to the newest that holds `last`."""
        await self.ready()
        await self.page.mouse.move(0, 0)
        await self.page.evaluate("document.activeElement.blur()")
        clip = None
        if first:
            ends = [self._messages.filter(has_text=text).last for text in (first, last or first)]
            await ends[0].scroll_into_view_if_needed()
            top, bottom = [await each.bounding_box() for each in ends]
            clip = top | {"y": top["y"] - 2, "height": bottom["y"] + bottom["height"] - top["y"] + 4}
        return await self.page.screenshot(path=path, clip=clip)

    def _marked(self, mark):
        return self.page.locator(f'article[data-mark="{mark}"]')

    def _use(self, control):
        return control.tap() if self._touch else control.click()

    async def _fill(self, option, value):
        field = self.page.locator(f'input[data-option="{option}"]')
        suggestions = self.page.locator("#command-suggestion-listbox")
        if not await field.count():
            await self.page.keyboard.press("Escape")
            await self.page.locator(".command-ghost").click()
            await suggestions.locator(f'[data-value="{option}"]').click()
        if isinstance(value, Path):
            await field.set_input_files(value)
            return
        await field.fill(str(value).removeprefix("@"))
        if str(value).startswith("@"):
            await suggestions.get_by_text(value[1:]).first.click()
        await self._until("preview.commandPicker.autocomplete?.state !== 'loading' && preview.ready")
        await self.page.keyboard.press("Escape")

    async def _act(self, control, typed=None):
        before = set(await self.messages())
        if typed is not None:
            await self.page.locator("#channel-composer-input").fill(typed)
        await self.ready()
        previous = await self.page.evaluate("simcordPreview.lastAction?.requestId ?? ''")
        await self._use(control)
        await self._until(f"(preview.lastAction?.requestId ?? '') !== '{previous}' && preview.ready")
        action = await self.page.evaluate("simcordPreview.lastAction")
        if action["rejected"] or action["settlement"] != "settled":
            raise RuntimeError(f"The page did not carry this out: {action}")
        return "\n".join(text for text in await self.messages() if text not in before)

    async def _until(self, condition):
        # The page's content policy forbids the eval that wait_for_function relies on.
        await self.page.evaluate(f"""async () => {{
            for (const end = Date.now() + 90000; Date.now() < end; await new Promise(go => setTimeout(go, 20))) {{
                const preview = window.simcordPreview;
                if (preview && {condition}) return;
            }}
            throw new Error("The page never reached: " + {condition!r});
        }}""")
