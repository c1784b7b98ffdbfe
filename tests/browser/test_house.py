"""House rules, votes, lives and one device."""

from playwright.sync_api import expect

from .player import start_in_room, start_room_game


def test_the_table_turns_one_word_down_and_votes_another_in(new_player):
    first, second, third = start_room_game(*(new_player().visit() for _ in range(3)))
    refused = first.propose()
    third.sees(f"xin chấp nhận từ {refused}")
    second.press("Không")
    expect(first.notice).to_contain_text("Từ đó không được chấp nhận.")
    expect(first.box).to_have_value(refused)
    expect(first.button("Xin biểu quyết")).to_be_hidden()
    first.play()

    second.await_turn()
    word = second.propose()
    first.press("Đồng ý")
    first.sees("Đồng hồ tạm dừng")
    third.page.reload()
    third.press("Đồng ý")
    first.await_word(word)
    expect(first.page.locator(".parts").last).to_have_text("Từ đúng +10Cả bàn chấp nhận")
    expect(second.box).to_have_value("")


def test_a_game_ends_by_agreement(new_player):
    first, second = start_room_game(new_player().visit(), new_player().visit())
    second.confirm("Xin hòa")
    first.press("Đồng ý")
    for player in (first, second):
        player.sees("Không phân thắng bại")
        player.sees("Cả bàn đồng ý dừng ván")


def test_everyone_sees_the_house_rules_and_they_hold(new_player, treacherous):
    owner, guest = (new_player(at=treacherous).visit() for _ in range(2))
    code = owner.create_room()
    owner.open_options()
    owner.page.get_by_label("Mỗi lượt").select_option(label="90 giây")
    owner.switch("Chỉ từ hai tiếng")
    owner.switch("Cấm từ cụt")
    owner.switch("Biểu quyết từ lạ", on=False)
    first, _ = start_in_room(code, owner, guest)

    first.enter(f"{first.syllable()} thái hòa")
    first.sees("đúng hai tiếng")
    first.enter(f"{first.syllable()} cụt")
    first.sees("cấm từ cụt")
    first.enter(f"{first.syllable()} mới")
    first.sees("Báo thiếu từ")
    expect(first.button("Xin biểu quyết")).to_be_hidden()
    first.confirm("Chịu thua")
    expect(guest.page.locator(".tags li")).to_have_text(
        ["Phòng riêng", "90 giây một lượt", "Chỉ từ hai tiếng", "Cấm từ cụt"]
    )
    expect(guest.page.get_by_text("Đổi luật")).to_be_hidden()


def test_a_lost_life_starts_the_chain_afresh_and_the_last_ends_the_game(new_player, treacherous):
    owner, guest = (new_player(at=treacherous).visit() for _ in range(2))
    code = owner.create_room()
    owner.open_options()
    owner.press("2 mạng")
    first, second = start_in_room(code, owner, guest)

    first.enter(f"{first.syllable()} cụt")
    second.box.fill("cụt hứng")
    second.press("Hết từ để nối")
    second.sees("Mất một mạng")
    expect(second.box).to_have_value("")
    second.page.reload()
    second.sees("Mất một mạng")
    expect(second.words).to_have_count(3)
    expect(second.page.get_by_role("img", name="1 mạng")).to_be_visible()

    first.await_turn()
    first.enter(f"{first.syllable()} tịt")
    second.press("Hết từ để nối")
    first.sees("Bạn thắng rồi!")
    first.press("Xem lại ván")
    first.press("Đến cuối ván")
    expect(first.page.locator(".exit")).to_contain_text(["Mất một mạng", "hết từ để nối"])


def test_three_play_on_one_device(player):
    player.visit().seat_on_one_device("An", "Bình", "Chi")
    player.press("Bắt đầu")
    expect(player.whose).to_have_text("Lượt của An")
    player.play_now()
    expect(player.whose).to_have_text("Lượt của Bình")

    player.box.fill("của Bình")
    player.as_host("Bỏ qua lượt của Bình", pin="0000")
    expect(player.notice).to_contain_text("Sai mã PIN")
    player.as_host("Bỏ qua lượt của Bình")
    expect(player.whose).to_have_text("Lượt của Chi")
    expect(player.box).to_have_value("")

    word = player.propose()
    player.press("Đồng ý : Bình")
    player.sees("Đã đồng ý")
    player.press("Đồng ý : An")
    player.await_word(word)
    player.as_host("Cho Chi nghỉ")
    player.sees("Quản trò đã cho Chi nghỉ")
    player.confirm("Chịu thua")
    player.sees("Bình thắng")

    player.press("Chơi ván mới")
    expect(player.page.locator(".scoreboard .name")).to_have_text(["An", "Bình", "Chi"])


def test_one_device_resumes_and_keeps_its_names_but_not_its_pin(player):
    player.visit().seat_on_one_device("An", "Bình")
    player.press("Bắt đầu")
    player.play_now()
    player.page.reload()
    expect(player.whose).to_have_text("Lượt của Bình")
    player.as_host("Dừng ván")
    player.sees("Quản trò đã dừng ván")
    player.press("Chơi ván mới")
    expect(player.page.get_by_role("textbox", name="Người thứ 2")).to_have_value("Bình")
    expect(player.page.get_by_label("Mã PIN")).to_have_value("")
