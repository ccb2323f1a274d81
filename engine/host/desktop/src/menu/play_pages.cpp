// The pages over a game.
#include <algorithm>
#include <array>
#include <cmath>

#include "menu/menus.hpp"

namespace tandem::detail::desktop {

using Kind = Widget::Kind;

Page Menus::playing_page(Vec screen) {
  Page page{.name = "playing", .backdrop = Page::Backdrop::none};
  if (trouble_) {
    const double width = std::min(400.0, screen.x - 28);
    Column column(page, *fonts_, {(screen.x - width) / 2, (screen.y / 2) - 80}, width);
    column.heading("Reconnecting…");
    column.paragraph(trouble_->empty() ? "Check your connection." : *trouble_);
    put_on_card(page, column.box());
  }
  // Where the web page has them, which every view leaves clear.
  Vec at{12, 12};
  const auto add = [&](Kind kind, const char* text, std::function<void()> activate) {
    page.widgets.push_back({.kind = kind,
                            .text = text,
                            .activate = std::move(activate),
                            .box = {at, at + Vec{40, 40}}});
    at.x += 48;
  };
  add(Kind::leave_icon, "Leave", actions_.leave);
  add(Kind::settings_icon, "Settings", [this] { open(Dialog::settings); });
  if (invitation_) add(Kind::invite_icon, "Invite", [this] { open(Dialog::invitation); });
  return page;
}

Page Menus::menu_page(Vec screen) {
  const auto close = [this] { open(Dialog::none); };
  const auto fill = [&](Column& column) {
    column.heading(request_.way == Way::alone ? "Paused" : game_->title);
    column.row({{.kind = Kind::primary, .text = "Resume", .activate = close}});
    if (invitation_) {
      column.row({{.kind = Kind::button, .text = "Invite friends", .activate = [this] {
                     open(Dialog::invitation);
                   }}});
    }
    column.row({{.kind = Kind::button, .text = "Settings", .activate = [this] {
                   open(Dialog::settings);
                 }}});
    column.row({{.kind = Kind::button, .text = "Leave the game", .activate = actions_.leave}});
  };
  return card_page(
      {.name = "menu", .first_focus = "Resume", .keeps_focus = returning_, .back = close}, screen,
      fill, 340);
}

Page Menus::invitation_page(Vec screen) {
  const auto close = [this] { open(behind_); };
  const auto copier = [this](const std::string& label, const std::string& text) {
    const auto copy = [this, label, text] {
      actions_.copy(text);
      copied_ = label;
    };
    return Widget{.kind = Kind::button,
                  .text = label,
                  .activate = copy,
                  .detail = copied_ == label ? "Copied" : ""};
  };
  const auto fill = [&](Column& column) {
    column.heading("Invite friends");
    column.paragraph("Send them the link or the code.");
    column.text(invitation_->room, {.size = 36, .colour = colours::accent, .bold = true}, 1.2);
    column.text(invitation_->link(), {.size = 14, .colour = colours::mist});
    column.row({copier("Copy link", invitation_->link()), copier("Copy code", invitation_->room)});
    column.row({{.kind = Kind::primary, .text = "Done", .activate = close}});
  };
  return card_page({.name = "invitation", .first_focus = "Done", .back = close}, screen, fill);
}

Page Menus::settings_page(Vec screen) {
  static constexpr std::array quality_labels{"Sharp", "Balanced", "Fast"};
  const Choices now = profile_->choices();
  const auto with = [this, now](auto member, auto value) {
    Choices changed = now;
    changed.*member = value;
    profile_->choose(changed);
  };
  const auto toggle = [&](const char* text, bool Choices::* flag) {
    return Widget{.kind = Kind::toggle,
                  .text = text,
                  .activate = [=] { with(flag, !(now.*flag)); },
                  .adjust = [=](int step) { with(flag, step > 0); },
                  .value = now.*flag ? 1.0 : 0.0};
  };
  const auto set_volume = [=](double share) {
    with(&Choices::volume, std::round(std::clamp(share, 0.0, 1.0) * 20) / 20);
  };
  const auto step_quality = [=](int step) {
    with(&Choices::quality, static_cast<Quality>((static_cast<int>(now.quality) + 3 + step) % 3));
  };
  const auto close = [this] { open(behind_); };
  const auto fill = [&](Column& column) {
    column.heading("Settings", 24, Align::left);
    for (const Widget& setting :
         {toggle("Sound", &Choices::sound),
          Widget{.kind = Kind::slider,
                 .text = "Volume",
                 .adjust = [=](int step) { set_volume(now.volume + (0.05 * step)); },
                 .slide = set_volume,
                 .value = now.volume},
          toggle("Gamepad rumble", &Choices::vibration), toggle("Screen shake", &Choices::shake),
          toggle("Full screen (F11)", &Choices::full_screen),
          Widget{.kind = Kind::choice,
                 .text = "Picture",
                 .activate = [=] { step_quality(1); },
                 .adjust = step_quality,
                 .detail = quality_labels[static_cast<std::size_t>(now.quality)]}}) {
      column.row({setting}, 38);
      column.skip(-4);
    }
    column.skip(8);
    column.row({{.kind = Kind::primary, .text = "Done", .activate = close}});
  };
  return card_page({.name = "settings", .first_focus = "Sound", .back = close}, screen, fill);
}

/// The field that a view asks for.
Page Menus::line_page(Vec screen) {
  const auto finish = [this](bool sends) {
    return [this, sends] {
      open(Dialog::none);
      actions_.close_field(sends ? line_.text() : "");
    };
  };
  Page page{.name = "line",
            .backdrop = Page::Backdrop::none,
            .first_focus = "",
            .back = finish(false),
            .press_beside = finish(false)};
  const double width = std::min(620.0, screen.x);
  Column column(page, *fonts_, {(screen.x - width) / 2, screen.y - 84}, width);
  column.row({{.kind = Kind::field,
               .activate = finish(true),
               .editor = &line_,
               .detail = prompt_,
               .share = (width - 144) / 84},
              {.kind = Kind::primary, .text = "Send", .activate = finish(true)}});
  return page;
}

}  // namespace tandem::detail::desktop
