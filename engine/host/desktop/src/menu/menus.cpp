#include "menu/menus.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <tandem/core/utf8.hpp>

#include "limits.hpp"

namespace tandem::detail::desktop {
namespace {

std::string trimmed(const LineEditor& editor) {
  return clean_name(editor.text(), editor.text().size());
}

}  // namespace

Menus::Menus(const Program& program, const JoinRequest& start, Profile& profile, Fonts& fonts,
             Actions actions)
    : program_(&program),
      profile_(&profile),
      fonts_(&fonts),
      actions_(std::move(actions)),
      screen_(start.game != nullptr ? Screen::join : Screen::games),
      game_(start.game != nullptr ? start.game : program.games.data()),
      name_(max_name_bytes, start.name),
      server_(max_url_bytes, start.server),
      code_(max_invitation_bytes, start.room),
      corrects_code_(!start.room.empty()) {}

Page Menus::lay_out(Vec screen) {
  switch (dialog_) {
    case Dialog::menu: return menu_page(screen);
    case Dialog::settings: return settings_page(screen);
    case Dialog::invitation: return invitation_page(screen);
    case Dialog::speller: return speller_page(screen);
    case Dialog::line: return line_page(screen);
    case Dialog::none: break;
  }
  switch (screen_) {
    case Screen::games: return games_page(screen);
    case Screen::join: return join_page(screen);
    case Screen::joining: return joining_page(screen);
    case Screen::notice: return notice_page(screen);
    case Screen::playing: break;
  }
  return playing_page(screen);
}

std::string Menus::window_title() const {
  switch (screen_) {
    case Screen::games: return std::string(program_->name);
    case Screen::join: return std::string(game_->title);
    case Screen::joining: return fmt::format("{} - Joining", game_->title);
    case Screen::notice: return fmt::format("{} - {}", game_->title, notice_.title);
    case Screen::playing: break;
  }
  if (trouble_) return fmt::format("{} - Reconnecting", game_->title);
  if (invitation_) return fmt::format("{} - Room {}", game_->title, invitation_->room);
  return fmt::format("{} - {}", game_->title, request_.way == Way::alone ? "Alone" : "Online");
}

void Menus::join(const JoinRequest& request) {
  request_ = request;
  game_ = request.game;
  invitation_.reset();
  trouble_.reset();
  show(Screen::joining);
  actions_.play(request_);
}

void Menus::seated(std::string_view room) {
  show(Screen::playing);
  if (request_.way == Way::alone || request_.way == Way::any_public || request_.way == Way::portal)
    return;
  invitation_ = {.server = request_.server,
                 .game = std::string(game_->name),
                 .room = clean_name(room, max_name_bytes)};
  // "Join again" and the join screen now lead back to this room.
  code_.replace(invitation_->room);
  request_.room = invitation_->room;
  if (request_.way != Way::create) return;
  request_.way = main_way(*game_, request_.room);
  if (std::exchange(invites_, false)) open(Dialog::invitation);
}

void Menus::ended(const Farewell& farewell) {
  notice_ = notice_of(farewell);
  notice_.text = clean_name(notice_.text, max_message_bytes);
  show(farewell.ending == Ending::left ? Screen::join : Screen::notice);
}

void Menus::toggle_menu() {
  if (screen_ != Screen::playing) return;
  if (typing()) actions_.close_field("");
  open(dialog_ == Dialog::none || typing() ? Dialog::menu : Dialog::none);
}

void Menus::ask_text(std::string_view prompt, std::size_t max_bytes) {
  if (modal()) return actions_.close_field("");
  prompt_ = prompt;
  line_ = LineEditor(max_bytes);
  open(Dialog::line);
}

void Menus::show(Screen screen) {
  screen_ = screen;
  mistake_.clear();
  corrects_code_ = false;
  open(Dialog::none);
  returning_ = false;
}

void Menus::open(Dialog dialog) {
  returning_ = dialog_ != Dialog::none;
  behind_ = dialog_ == Dialog::menu ? Dialog::menu : Dialog::none;
  dialog_ = dialog;
  copied_.clear();
}

void Menus::play(Way way) {
  std::string server = trimmed(server_);
  if (server.empty()) server = default_server;
  if (const auto problem = address_problem(server); way != Way::alone && !problem.empty()) {
    mistake_ = fmt::format("The server's address {}.", problem);
    return;
  }
  Choices choices = profile_->choices();
  choices.name = trimmed(name_);
  if (way != Way::alone) choices.server = trimmed(server_);
  profile_->choose(choices);
  invites_ = way == Way::create;
  join({.game = game_,
        .way = way,
        .name = choices.name,
        .server = server_url(server),
        .room = way == Way::join ? trimmed(code_) : ""});
}

void Menus::join_by_code() {
  if (const auto invitation = Invitation::read(trimmed(code_))) {
    const auto game = std::ranges::find(program_->games, invitation->game, &PlayableGame::name);
    if (game == program_->games.end() || meeting_of(*game) == Meeting::one_world) {
      mistake_ = "That link is to a game whose rooms this program does not have.";
      return;
    }
    game_ = &*game;
    server_.replace(invitation->server);
    code_.replace(invitation->room);
  }
  if (trimmed(code_).empty()) {
    mistake_ = "Type the room's code, or paste its link.";
    return;
  }
  play(Way::join);
}

Page Menus::card_page(Page page, Vec screen, const std::function<void(Column&)>& fill,
                      double width) {
  if (screen_ == Screen::playing) page.backdrop = Page::Backdrop::dimmed;
  Column column(page, *fonts_, {}, width);
  fill(column);
  put_on_card(page, column.box());
  fit_page(page, column.box().high, screen);
  return page;
}

}  // namespace tandem::detail::desktop
