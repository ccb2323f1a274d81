#pragma once

#include <algorithm>
#include <tuple>
#include <vector>

#include "situation.hpp"

// Who is in the room, for two players or for hundreds.
namespace towers::hud {

struct Member {
  PlayerId player;
  std::string_view name;
  int level = 1;
  bool connected = false;
};

/// Those who are here first, and of those the highest level.
inline std::vector<Member> members_of(const Situation& s) {
  std::vector<Member> members;
  for (const auto [id, owner, player] : s.frame.all<Player>())
    members.push_back({id.player(), player.name.view(), s.level_of(id), player.connected});
  std::ranges::sort(members, {}, [](const Member& member) {
    return std::tuple(!member.connected, -member.level, member.player.number);
  });
  return members;
}

inline Tip::Line line_of(const Member& member) {
  return {ui::isolated(member.name) + (member.connected ? "" : " (away)"),
          "Level " + number(member.level)};
}

/// In the player's colour; grey, with a red cross, while they are away.
inline void draw_member_badge(Painter painter, Vec at, double radius, const Member& member) {
  draw_badge(painter, at, radius,
             member.connected ? colour_of(member.player) : Colour::hex(0xc4bdb0), member.level);
  if (member.connected) return;
  const Vec mark = at + (Vec{0.7, 0.62} * radius);
  painter.circle(mark, 5.5, alarm);
  for (const Vec arm : {Vec{2, 2}, Vec{2, -2}}) painter.line(mark - arm, mark + arm, 1.5, paper);
}

inline void draw_chip(const Situation& s, const Box& box, const Member& member) {
  Painter screen = s.screen();
  const double radius = height(box) / 2;
  Box rest = box;
  const Box badge = cut_left(rest, height(box), 4);
  if (width(rest) > 0) {
    const Colour sheet = member.player == s.frame.me() ? mix(honey, paper, 0.5) : paper;
    draw_sheet(screen, box, member.connected ? sheet : old_paper, radius);
    screen.text(left_of(rest), member.name,
                bold(13, Align::left, width(rest) - 7, member.connected ? ink : faint_ink));
  }
  draw_member_badge(screen, badge.centre(), radius, member);
}

/// Names where they fit, or else badges, and then a count of the rest. Its tooltip names them.
inline void draw_team(const Situation& s, const Box& box, double row_height) {
  constexpr double least_with_name = 66;
  constexpr std::size_t most_in_tip = 12;
  const std::vector<Member> members = members_of(s);
  const std::size_t rows = count_in(height(box) + 4.01, row_height + 4);
  if (rows == 0 || members.empty()) return;
  const std::size_t columns_needed = (members.size() + rows - 1) / rows;
  double pitch = maths::min((width(box) + 3) / static_cast<double>(columns_needed), 140);
  if (pitch < least_with_name) pitch = row_height + 3;
  const std::size_t columns = std::max<std::size_t>(count_in(width(box) + 3.01, pitch), 1);
  const std::size_t places = columns * rows;
  const std::size_t shown = members.size() > places ? places - 1 : members.size();

  const auto list_from = [&](std::size_t first, const Box& subject) {
    Tip tip{.title = "Players: " + std::to_string(members.size())};
    const std::size_t end = std::min(first + most_in_tip, members.size());
    for (std::size_t i = first; i < end; ++i) tip.lines.push_back(line_of(members[i]));
    if (end < members.size())
      tip.lines.push_back({"and " + std::to_string(members.size() - end) + " more"});
    s.widgets.show(std::move(tip), subject);
  };
  for (std::size_t i = 0; i < std::min(members.size(), places); ++i) {
    const std::size_t row = i / columns;
    const Vec corner = box.low + Vec{pitch * static_cast<double>(i % columns),
                                     (row_height + 4) * static_cast<double>(row)};
    const Box chip{corner, corner + Vec{pitch - 3, row_height}};
    if (i < shown) {
      draw_chip(s, chip, members[i]);
    } else {
      draw_sheet(s.screen(), chip, paper, 7);
      s.screen().text(chip.centre(), "+" + std::to_string(members.size() - shown),
                      bold(11, Align::centre, width(chip) - 2));
    }
    if (s.touch() || !s.widgets.asks_about(chip)) continue;
    if (i < shown) {
      const Tip::Line line = line_of(members[i]);
      s.widgets.show({line.text, {{line.value}}}, chip);
    } else {
      list_from(shown, chip);
    }
  }
  // Chips are too small for a finger to choose between.
  if (s.touch() && s.widgets.asks_about(box.grown(4))) list_from(0, box);
}

}  // namespace towers::hud
