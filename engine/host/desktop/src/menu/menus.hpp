#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "address.hpp"
#include "menu/column.hpp"
#include "menu/notice.hpp"
#include "play/join_request.hpp"
#include "profile.hpp"

namespace tandem::detail::desktop {

/// Everything on the screen that is not the game's: which screen and dialog are open, and what
/// their controls do. It draws nothing, and knows no device.
class Menus {
 public:
  struct Actions {
    std::function<void(const JoinRequest&)> play;
    std::function<void()> leave;
    std::function<void()> quit;
    std::function<void()> forget_login;
    std::function<void(const std::string&)> copy;
    /// With nothing, if the player has cancelled.
    std::function<void(std::string_view line)> close_field;
  };

  /// `start` fills in the join screen. Without a game in it, the player chooses one first.
  Menus(const Program& program, const JoinRequest& start, Profile& profile, Fonts& fonts,
        Actions actions);

  Page lay_out(Vec screen);

  /// The game, if there is one, does not get the keys and the pointer.
  bool modal() const { return screen_ != Screen::playing || dialog_ != Dialog::none; }
  bool typing() const { return dialog_ == Dialog::line; }
  std::string window_title() const;

  void join(const JoinRequest& request);
  /// `room` is the code that the server gave.
  void seated(std::string_view room);
  /// Nothing while the connection is sound.
  void reconnecting(std::optional<std::string> why) { trouble_ = std::move(why); }
  void ended(const Farewell& farewell);
  /// Where "Join again" leads.
  void retry_with(const JoinRequest& request) {
    request_ = request;
    game_ = request.game;
  }

  /// In play, opens the menu or closes whatever is open.
  void toggle_menu();
  void ask_text(std::string_view prompt, std::size_t max_bytes);

 private:
  enum class Screen : std::uint8_t { games, join, joining, playing, notice };
  enum class Dialog : std::uint8_t { none, menu, settings, invitation, speller, line };

  void show(Screen screen);
  void open(Dialog dialog);
  void play(Way way);
  void join_by_code();

  // join_pages.cpp
  Page games_page(Vec screen);
  Page join_page(Vec screen);
  void add_ways(Column& column);
  Page joining_page(Vec screen);
  Page notice_page(Vec screen);
  Page speller_page(Vec screen);
  // play_pages.cpp
  Page playing_page(Vec screen);
  Page menu_page(Vec screen);
  Page invitation_page(Vec screen);
  Page settings_page(Vec screen);
  Page line_page(Vec screen);

  /// A card in the middle of the screen, whose column `fill` fills.
  Page card_page(Page page, Vec screen, const std::function<void(Column&)>& fill,
                 double width = 400);

  const Program* program_;
  Profile* profile_;
  Fonts* fonts_;
  Actions actions_;

  Screen screen_;
  Dialog dialog_ = Dialog::none;
  Dialog behind_ = Dialog::none;  ///< To which the open one goes back.
  bool returning_ = false;        ///< From a dialog, to what opened it.
  const PlayableGame* game_;
  LineEditor name_;
  LineEditor server_;
  LineEditor code_;
  std::string mistake_;  ///< In what was typed.
  bool corrects_code_ = false;
  bool invites_ = false;  ///< The invitation opens by itself, after "Create a room".
  JoinRequest request_;
  Notice notice_;
  std::optional<Invitation> invitation_;
  std::string copied_;
  std::optional<std::string> trouble_;
  LineEditor line_{0};
  std::string prompt_;
  Widget spelled_;
  bool capitals_ = false;
};

}  // namespace tandem::detail::desktop
