"""From an empty folder to a printed kit, through the pages alone."""

import io

from openpyxl import load_workbook
from PIL import Image
from playwright.sync_api import expect

from tests.support import pdf
from tests.support.cli import run
from tests.support.desk import follow, look, press

EXPORT = "Order #,First Name,Last Name,Email,Ticket Type,Attendee Status\n" + "".join(
    f"{9000 + n},Zoë,Number {n},zoe{n}@example.org,{'Staff' if n % 3 else 'Guest'},{status}\n"
    for n, status in enumerate(["Attending"] * 16 + ["Refunded", "Not Attending"])
)


def png():
    file = io.BytesIO()
    Image.new("RGB", (900, 300), "#7A1F2B").save(file, "PNG")
    return {"name": "Our Logo.png", "mimeType": "image/png", "buffer": file.getvalue()}


def test_a_ludium_from_a_registration_list_to_its_kit(tmp_path, running_desk, visit):
    page = visit(running_desk(tmp_path).link)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Title").fill("Staff Assembly")
    press(page, "Continue")
    expect(page.get_by_text("Choose a file.")).to_be_visible()
    look(page, "new")
    file = {"name": "report.csv", "mimeType": "text/csv", "buffer": EXPORT.encode()}
    page.get_by_label("The list's file").set_input_files(file)
    press(page, "Continue")

    expect(page.get_by_label("Refunded (1)")).not_to_be_checked()
    page.get_by_label("Number of districts").fill("2")
    expect(page.locator("#outcome")).to_contain_text("Dealt 16 delegates, to make 2 districts")
    look(page, "roster")
    press(page, "Make the event")
    expect(page.get_by_text("0 of 14 filled in")).to_be_visible()
    look(page, "overview")

    follow(page, "Statements")
    page.get_by_label("Text of 101").fill("Free buses on Sundays")
    page.keyboard.press("Enter")
    page.keyboard.type("A library in every ward")
    press(page, "Save what is typed")
    expect(page.get_by_text("Saved 2 rows.")).to_be_visible()
    look(page, "statements")
    page.get_by_label("Search").fill("library")
    expect(page.locator("tbody tr")).to_have_count(1)

    follow(page, "Delegates")
    follow(page, "Edit D101")
    picture = page.locator("#preview img")
    before = picture.get_attribute("src")
    page.get_by_label("Name", exact=True).fill("Ada Quill")
    expect(picture).not_to_have_attribute("src", before)
    page.get_by_label("From").fill("soon")
    press(page, "Save")
    expect(page.get_by_label("From")).to_be_focused()
    expect(page.locator("#preview .notice")).to_be_visible()
    look(page, "row-error")
    page.get_by_label("From").fill("")
    press(page, "Save")
    expect(page.get_by_role("cell", name="Ada Quill")).to_be_visible()

    follow(page, "Koithuo")
    follow(page, "Add the first row")
    expect(page.get_by_label("Text", exact=True)).to_be_focused()
    page.keyboard.type("Abolish the buses")
    press(page, "Save")
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    follow(page, "Overview")
    press(page, "Make the draw")
    expect(page.get_by_text("Drew 1 Agent.")).to_be_visible()

    follow(page, "Rules")
    page.get_by_label("Votes per ballot").fill("4")
    press(page, "Save")
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    expect(picture).to_be_visible()
    look(page, "settings")

    follow(page, "Logo and colours")
    page.get_by_label("Upload for Logo").set_input_files(png())
    expect(page.get_by_label("Logo", exact=True)).to_have_value("pictures/our-logo.png")
    before = picture.get_attribute("src")
    page.get_by_label("Main colour", exact=True).fill("#2E6240")
    expect(picture).not_to_have_attribute("src", before)
    look(page, "look")
    press(page, "Save")
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()

    follow(page, "Print")
    look(page, "print-empty")
    press(page, "Make the kit")
    expect(page.locator("#kit-list")).to_be_visible(timeout=300_000)

    badges = pdf.text(tmp_path / "output/public/badges.pdf")
    assert "Staff Assembly".upper() in badges.upper()
    assert "Number 15" in badges
    assert "Number 16" not in badges
    assert "Abolish the buses" in pdf.text(tmp_path / "output/private/inserts.pdf")


def test_the_checklist_keeps_its_ticks_and_one_person_is_printed_again(game, running_desk, visit):
    run("kit", game.folder)
    game.table("statements", "Code,District,Text", "11,Oak,Buses")
    desk = running_desk(game.folder)
    page = visit(f"{desk.url}/print?key={desk.key}")
    page.get_by_label("Badges is printed").check()
    page.get_by_label("Name, code or card").fill("bob oak")
    press(page, "Badges for O2 Bob Oakley")
    expect(page.locator("#reprint-job a")).to_have_count(1)
    expect(page.get_by_label("Badges is printed")).to_be_checked()
    expect(page.get_by_label("Rules is printed")).not_to_be_checked()
    expect(page.get_by_text("has changed since this kit was made")).to_be_visible()
    page.wait_for_function("() => document.querySelector('.print-list img').naturalWidth > 0")
    look(page, "print")
    [reprint] = (game.folder / "output/public/reprints").iterdir()
    assert "Bob Oakley" in pdf.text(reprint)
    assert "Ann" not in pdf.text(reprint)


def test_a_card_is_drawn_as_it_is_typed_and_takes_an_uploaded_picture(
    tmp_path, running_desk, visit
):
    run("new", "deck", tmp_path)
    page = visit(running_desk(tmp_path).link)
    follow(page, "Cards")
    look(page, "table-empty")
    follow(page, "Add the first row")
    expect(page.get_by_label("Title", exact=True)).to_be_focused()
    page.keyboard.type("Storm")
    page.get_by_label("Text", exact=True).fill("Every ship at sea **sinks**.")
    page.get_by_label("Upload for Image").set_input_files(png())
    expect(page.get_by_label("Image", exact=True)).to_have_value("pictures/our-logo.png")
    expect(page.locator("#preview img")).to_be_visible()
    look(page, "card")
    press(page, "Save")
    expect(page.get_by_role("cell", name="Storm", exact=True)).to_be_visible()
    follow(page, "Pictures and fonts")
    look(page, "files")
    run("kit", tmp_path)
    assert "sinks" in pdf.text(tmp_path / "output/public/cards.pdf")


def test_28_names_and_four_hours_are_planned_before_the_event_is_made(
    tmp_path, running_desk, visit
):
    page = visit(running_desk(tmp_path).link)
    rows = [f"Pupil {n},9{'ABC'[n % 3]},p{n}@example.org,{'No' * (n == 7)}" for n in range(29)]
    text = "\n".join(["Name,Class,Email,Attending?", *rows])
    file = {"name": "year-9.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.get_by_label("What is it about?").fill("How could our school be greener?")
    page.get_by_label("How many hours?").fill("3")
    page.get_by_label("The list's file").set_input_files(file)
    look(page, "new-planned")
    press(page, "Continue")

    outcome = page.locator("#outcome")
    expect(outcome).to_contain_text("The day: 09:00 to 12:00")
    expect(outcome).to_contain_text("That is Pupil 7.")
    page.get_by_label("How many hours?").fill("4")
    page.get_by_label("Who sits together").select_option(label="Mix each Class")
    expect(outcome).to_contain_text('Spread each "Class"')
    expect(outcome).to_contain_text("The day: 09:00 to 13:00")
    look(page, "roster-plan")
    press(page, "Make the event")
    expect(page.get_by_text("0 of 36 filled in")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("0 of 36 filled in")).to_be_visible()
    assert not list(tmp_path.glob("uploads/*"))
    delegates = load_workbook(tmp_path / "event.xlsx")["Delegates"].values
    assert "example.org" not in str(list(delegates))


def test_a_number_of_people_is_planned_for_with_no_list(tmp_path, running_desk, visit):
    page = visit(running_desk(tmp_path).link)
    page.get_by_label("Nothing").check()
    page.get_by_label("How many delegates?").fill("400")
    press(page, "Continue")
    expect(page.locator("#outcome")).to_contain_text("Day Two: 8 h")
    page.get_by_label("Starting at").fill("9:30")
    expect(page.locator("#outcome")).to_contain_text("Day Two: 09:30 to 17:30")
    look(page, "plan")
    press(page, "Make the event")
    expect(page.get_by_text("The event is made.")).to_be_visible()
