#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include <tandem/sim/detail/info.hpp>

#include "menu/form.hpp"
#include "menu/menus.hpp"
#include "scratch.hpp"

namespace tandem::detail::desktop {

using Texts = std::vector<std::string>;

/// The menus of a program with one game of each kind.
struct MenusFixture : ::testing::Test {
  MenusFixture() {
    by_code.seats.by_code = true;
    persistent.tables.emplace_back(no_fields, TablePolicy{.saved = Saved::with_world});
  }

  Texts controls() {
    Texts texts;
    for (const Widget& widget : form.page().widgets) {
      if (widget.is_control()) texts.push_back(widget.text);
    }
    return texts;
  }

  bool says(const std::string& text) {
    std::string all;
    for (const Widget& widget : form.page().widgets) all += widget.text + " ";
    return all.find(text) != std::string::npos;
  }

  Vec place_of(const std::string& text) {
    const Page page = form.page();
    for (const Widget& widget : page.widgets) {
      if (widget.is_control() && widget.text == text) {
        return page.origin + (widget.centre() * page.scale);
      }
    }
    ADD_FAILURE() << "there is no " << text;
    return {};
  }

  void click(const std::string& text) {
    const Vec at = place_of(text);
    form.press(at);
    form.release(at);
  }

  void fill(const std::string& field, const std::string& text) {
    click(field);
    form.field()->editor->replace(text);
  }

  std::string focus() {
    form.page();
    return form.highlights().focused.value_or("nothing");
  }

  detail::Layout no_fields;
  detail::ServerInfo open_to_all;
  detail::ServerInfo by_code;
  detail::ServerInfo persistent;
  std::array<PlayableGame, 3> games{{{.name = "brawl", .title = "Brawl", .server = &open_to_all},
                                     {.name = "party", .title = "Party", .server = &by_code},
                                     {.name = "camp", .title = "Camp", .server = &persistent}}};
  Program program{.name = "toys", .games = games};
  Scratch scratch;
  Profile profile{scratch / "player.json"};
  Fonts fonts;
  Vec screen{1280, 720};

  std::vector<JoinRequest> requests;
  Texts done;
  Menus menus{program,
              {.server = "http://here:1"},
              profile,
              fonts,
              {.play = [this](const JoinRequest& request) { requests.push_back(request); },
               .leave = [this] { done.emplace_back("leave"); },
               .quit = [this] { done.emplace_back("quit"); },
               .forget_login = [this] { done.emplace_back("forget login"); },
               .copy = [this](const std::string& text) { done.push_back("copy " + text); },
               .close_field = [this](auto line) { done.push_back("line " + std::string(line)); }}};
  Form form{[this] { return menus.lay_out(screen); }, fonts};
};

}  // namespace tandem::detail::desktop
