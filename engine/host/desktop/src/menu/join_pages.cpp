// The pages on the way into a game.
#include <algorithm>
#include <array>
#include <cmath>

#include "menu/menus.hpp"

namespace tandem::detail::desktop {
namespace {

using Kind = Widget::Kind;

constexpr float cover_corner = 17;
constexpr Vec tile_size{288, 310};
constexpr double tile_gap = 24;
constexpr double header_height = 92;

Vec size_of_grid(std::size_t tiles, std::size_t columns) {
  const std::size_t rows = (tiles + columns - 1) / columns;
  const double width = (static_cast<double>(columns) * (tile_size.x + tile_gap)) - tile_gap;
  return {std::max(width, 600.0),
          header_height + (static_cast<double>(rows) * (tile_size.y + tile_gap))};
}

std::size_t best_columns(std::size_t tiles, Vec screen) {
  std::size_t best = tiles;
  for (std::size_t columns = tiles; columns > 1; --columns) {
    const double gain = scale_to_fit(size_of_grid(tiles, columns), screen) /
                        scale_to_fit(size_of_grid(tiles, best), screen);
    if (gain > 1.1) best = columns;
  }
  return best;
}

}  // namespace

Page Menus::games_page(Vec screen) {
  Page page{.name = "games", .first_focus = std::string(game_->name), .keeps_focus = true};
  const auto tiles =
      static_cast<std::size_t>(std::ranges::count_if(program_->games, &PlayableGame::listed));
  const std::size_t columns = best_columns(tiles, screen);
  const Vec size = size_of_grid(tiles, columns);
  std::size_t place = 0;
  for (const PlayableGame& game : program_->games) {
    if (!game.listed) continue;
    const Vec2<int> cell{place % columns, place / columns};
    ++place;
    const Vec at{cell.x * (tile_size.x + tile_gap),
                 header_height + (cell.y * (tile_size.y + tile_gap))};
    const auto choose = [this, &game] {
      if (game_ != &game && request_.game != nullptr) code_.replace("");
      game_ = &game;
      show(Screen::join);
    };
    page.widgets.push_back({.kind = Kind::tile,
                            .text = std::string(game.name),
                            .activate = choose,
                            .box = {at, at + tile_size}});
    page.covers.push_back({.svg = game.cover,
                           .box = {at + Vec{1, 1}, at + Vec{tile_size.x - 1, 162}},
                           .corners = {cover_corner, cover_corner, 0, 0}});
    Column column(page, *fonts_, at + Vec{0, 156}, tile_size.x);
    column.limit_lines(1);
    column.heading(game.title, 24, Align::left);
    column.skip(-6);
    column.limit_lines(3);
    column.text(game.description, {.size = 15, .colour = colours::mist, .align = Align::left});
  }
  page.widgets.push_back({.kind = Kind::logo, .box = {{0, 0}, {64, 60}}});
  page.widgets.push_back({.text = "Pick a game",
                          .style = {.size = 40, .align = Align::left, .bold = true},
                          .box = {{80, 0}, {size.x - 200, 60}}});
  page.widgets.push_back({.kind = Kind::link,
                          .text = "Settings",
                          .activate = [this] { open(Dialog::settings); },
                          .box = {{size.x - 170, 14}, {size.x - 76, 46}}});
  page.widgets.push_back({.kind = Kind::link,
                          .text = "Quit",
                          .activate = actions_.quit,
                          .box = {{size.x - 64, 14}, {size.x, 46}}});
  fit_page(page, size, screen);
  return page;
}

Page Menus::join_page(Vec screen) {
  const bool has_others = program_->games.size() > 1;
  const bool has_code = corrects_code_ && meeting_of(*game_) != Meeting::one_world;
  Page page{.name = "join", .first_focus = has_code ? "Room" : "Name", .keeps_focus = returning_};
  if (has_others) page.back = [this] { show(Screen::games); };
  page.spell = [this](const Widget& field) {
    spelled_ = field;
    capitals_ = field.editor == &code_;
    open(Dialog::speller);
  };

  constexpr double width = 372;
  const bool wide = screen.x > 1.1 * screen.y;
  const Vec corner =
      wide ? Vec{std::clamp(screen.x - 28 - width, 360.0, 600.0), 0} : Vec{0, width * 9 / 16};
  Column column(page, *fonts_, corner, width);
  column.heading(game_->title, 32);
  column.paragraph(game_->description);
  add_ways(column);
  column.text(mistake_, {.size = 14, .colour = colours::danger});
  if (!profile_->problem().empty()) {
    column.text("Your name, settings and guest cannot be stored, so you will start anew next time.",
                {.size = 14, .colour = colours::mist});
  }
  column.row(
      {{.kind = Kind::link,
        .text = has_others ? "All games" : "Quit",
        .activate = has_others ? page.back : actions_.quit},
       {.kind = Kind::link, .text = "Settings", .activate = [this] { open(Dialog::settings); }}},
      30);
  column.text("In play, F10 or Select + Start opens the menu.",
              {.size = 13, .colour = colours::mist.faded(0.7)});
  column.skip(-6);

  const Vec size = column.box().high;
  put_on_card(page, {{}, size});
  page.covers.push_back(
      {.svg = game_->cover,
       .box = {{1, 1}, wide ? Vec{corner.x, size.y - 1} : Vec{size.x - 1, corner.y}},
       .corners = {cover_corner, wide ? 0 : cover_corner, 0, wide ? cover_corner : 0}});
  fit_page(page, size, screen);
  return page;
}

void Menus::add_ways(Column& column) {
  const auto way = [this](Kind kind, const char* text, Way chosen) {
    return Widget{.kind = kind, .text = text, .activate = [this, chosen] { play(chosen); }};
  };
  const Meeting meeting = meeting_of(*game_);
  const Widget main =
      way(Kind::primary, meeting == Meeting::by_code ? "Create a room" : "Play online",
          main_way(*game_, ""));
  column.row({{.kind = Kind::field,
               .text = "Name",
               .activate = main.activate,
               .editor = &name_,
               .detail = "Your name"}});
  column.row({{.kind = Kind::field,
               .text = "Server",
               .activate = main.activate,
               .editor = &server_,
               .detail = std::string(default_server)}});
  column.row({main});
  const Widget alone = way(Kind::button, "Play alone", Way::alone);
  switch (meeting) {
    case Meeting::one_world:
      return column.row({way(Kind::button, "Play alone (not saved)", Way::alone)});
    case Meeting::by_code: column.row({alone}); break;
    case Meeting::public_rooms:
      column.row({way(Kind::button, "Create a room", Way::create), alone});
      break;
  }
  const auto join = [this] { join_by_code(); };
  column.row({{.kind = Kind::field,
               .text = "Room",
               .activate = join,
               .editor = &code_,
               .detail = "Code or link",
               .share = 3},
              {.kind = Kind::button, .text = "Join", .activate = join}});
}

Page Menus::joining_page(Vec screen) {
  return card_page({.name = "joining", .back = actions_.leave}, screen, [this](Column& column) {
    column.heading("Joining…");
    if (request_.way != Way::alone) column.paragraph(request_.server);
    column.row({{.kind = Kind::button, .text = "Cancel", .activate = actions_.leave}});
  });
}

Page Menus::notice_page(Vec screen) {
  const auto back = [this] { show(Screen::join); };
  return card_page({.name = "notice", .back = back}, screen, [&](Column& column) {
    const auto offer = [&](Kind kind, const char* text, std::function<void()> activate) {
      column.row({{.kind = kind, .text = text, .activate = std::move(activate)}});
    };
    column.heading(notice_.title);
    column.paragraph(notice_.text);
    if (notice_.remedy == Notice::Remedy::other_room) {
      offer(Kind::primary, "Correct the code", [this] {
        show(Screen::join);
        corrects_code_ = true;
      });
      offer(Kind::button, "Create a room", [this] { play(Way::create); });
      return;
    }
    if (notice_.remedy != Notice::Remedy::none) {
      offer(Kind::primary, "Join again", [this] { join(request_); });
    }
    if (notice_.remedy == Notice::Remedy::as_guest) {
      offer(Kind::button, "Play as a guest", [this] {
        actions_.forget_login();
        join(request_);
      });
    }
    offer(Kind::button, "Back", back);
  });
}

/// A keyboard on the screen, for a gamepad.
Page Menus::speller_page(Vec screen) {
  using Rows = std::array<std::string_view, 4>;
  static constexpr Rows small{"1234567890", "qwertyuiop", "asdfghjkl:", "zxcvbnm.-/"};
  static constexpr Rows capital{"1234567890", "QWERTYUIOP", "ASDFGHJKL'", "ZXCVBNM_[]"};
  const auto done = [this] { open(Dialog::none); };
  const auto fill = [&](Column& column) {
    LineEditor* const editor = spelled_.editor;
    Widget field = spelled_;
    field.activate = done;
    column.row({field});
    for (std::size_t row = 0; row < small.size(); ++row) {
      std::vector<Widget> keys;
      for (std::size_t i = 0; i < small[row].size(); ++i) {
        const std::string letter((capitals_ ? capital : small)[row].substr(i, 1));
        keys.push_back({.kind = Kind::button,
                        .text = std::string(small[row].substr(i, 1)),
                        .activate = [editor, letter] { editor->insert(letter); },
                        .detail = letter});
      }
      column.row(std::move(keys));
    }
    column.row(
        {{.kind = Kind::button, .text = "Shift", .activate = [this] { capitals_ = !capitals_; }},
         {.kind = Kind::button, .text = "Space", .activate = [editor] { editor->insert(" "); }},
         {.kind = Kind::button,
          .text = "Delete",
          .activate = [editor] { editor->erase(Motion::back); }},
         {.kind = Kind::primary, .text = "Done", .activate = done}});
  };
  return card_page({.name = "speller", .first_focus = "q", .back = done}, screen, fill, 616);
}

}  // namespace tandem::detail::desktop
