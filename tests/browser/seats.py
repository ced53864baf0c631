"""What a person does at a sheet or a dashboard, in the words on the screen."""

from playwright.sync_api import expect

from tests.web.play.cast import Cast


class Screen:
    def __init__(self, page, url):
        self.page = page
        page.on("dialog", lambda dialog: dialog.accept())
        with page.expect_websocket() as opened:
            page.goto(url)
        self.socket = opened.value

    def _pick(self, form, chips):
        for chip in chips:
            form.locator(f'.chip [value="{chip}"]').check()

    def tab(self, name):
        """A laptop shows every part at once, and has no tabs."""
        if (tab := self.page.locator(f"#tab-{name}:not([aria-current])")).is_visible():
            tab.click()
        return self.page

    def act(self, action, *chips):
        self.tab("play")
        button = self.page.locator(f"#do-{action}")
        expect(button).to_be_attached()
        if not button.is_visible():
            self.page.click("#more-summary")
        instant = button.get_attribute("hx-post")
        button.click()
        if not instant:
            form = self.page.locator("#composer form")
            self._pick(form, chips)
            form.locator("button.primary").click()
            expect(form).to_have_count(0)

    def asked(self, text):
        form = self.page.locator("#ask form").filter(has_text=text)
        expect(form).to_be_visible()
        return self.page.locator(f'#ask form[data-ticket="{form.get_attribute("data-ticket")}"]')

    def answer(self, text, button="Confirm", *chips):
        form = self.asked(text)
        self._pick(form, chips)
        form.get_by_role("button", name=button).first.click()
        expect(form).to_have_count(0)

    def roll(self, text, *faces):
        form = self.asked(text)
        for face in faces:
            form.get_by_role("button", name=str(face), exact=True).click()
        form.get_by_role("button", name="Send the roll").click()
        expect(form).to_have_count(0)

    def end_turn(self, whose="Your"):
        banner = self.page.locator(".banner").filter(has_text=whose)
        turn = banner.get_attribute("data-turn")
        banner.locator("#end-turn").click()
        expect(self.page.locator(f'[data-turn="{turn}"]')).to_have_count(0)

    def shows(self, region, text):
        expect(self.page.locator(f"#{region}")).to_contain_text(text)

    def pool(self, spoken):
        expect(self.page.locator("#vitals").get_by_label(spoken)).to_be_attached()


def sit_down(server, laptop, phone, rule_set, **options):
    """The Guide on a laptop, and Ana's and Cy's players on phones."""
    with server.database():
        cast = Cast(rule_set, **options)
    guide = Screen(laptop(server, cast.users[0]), cast.url("dashboard"))
    ana = Screen(phone(server, cast.users[1]), cast.url("sheet", cast.ana))
    cy = Screen(phone(server, cast.users[2]), cast.url("sheet", cast.cy))
    return cast, guide, ana, cy
