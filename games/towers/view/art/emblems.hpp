#pragma once

#include <array>

#include "bug_parts.hpp"
#include "towers.hpp"
#include "treasure.hpp"

// A small upright picture for each thing that a card can improve.
namespace towers::art {

using Emblem = void (*)(const Pen&);

inline void draw_flame(const Pen& pen) {
  pen.blob({{{0, 0.34}, {0.14, -0.86}, 0.55, 0.03}, {{-0.14, 0.3}, {-0.56, -0.42}, 0.4, 0.03}},
           palette::flame);
  pen.edged(0).blob({{{0, 0.46}, {0.04, -0.14}, 0.3, 0.02}}, palette::sun);
}

inline void draw_snowflake(const Pen& pen) {
  const Pen upright = pen.part({}, 1, upwards);
  upright.petals(6, 0, 0.8, 0.1, palette::frost);
  for (int i = 0; i < 6; ++i) {
    upright.part({}, 1, i * maths::tau / 6)
        .strokes({{0.68, -0.22}, {0.48, 0}, {0.68, 0.22}}, 0.11, palette::water);
  }
  pen.ball({}, 0.18, colours::white);
}

namespace emblems {

inline void damage(const Pen& pen) {
  static const auto bang = star<8>(0.6);
  pen.part({}, 0.92).plate(bang, palette::danger);
  pen.part({}, 0.52, 0.4).patch(bang, palette::sun);
}

inline void rate(const Pen& pen) {
  for (const double x : {-0.05, 0.6})
    pen.blob({{{x - 0.5, -0.55}, {x, 0}, 0.16}, {{x - 0.5, 0.55}, {x, 0}, 0.16}}, palette::honey);
}

inline void range(const Pen& pen) {
  pen.ball({}, 0.84, palette::water);
  pen.disc({}, 0.62, colours::white);
  pen.disc({}, 0.42, palette::water);
  pen.disc({}, 0.2, colours::white);
}

inline void shots(const Pen& pen) {
  for (const double lean : {-0.55, 0.55, 0.0}) {
    pen.part({0, 0.75}, 1, upwards + lean)
        .plate(corners({{1.55, 0}, {0.6, 0.2}, {0.1, 0}, {0.6, -0.2}}), palette::sprout);
  }
}

inline void area(const Pen& pen) {
  for (int i = 0; i < 4; ++i) {
    pen.part({}, 1, (i + 0.5) * maths::tau / 4)
        .plate(corners({{1, 0}, {0.5, 0.32}, {0.5, -0.32}}), palette::honey);
  }
  pen.ball({}, 0.28, palette::flame);
}

inline void against_chilled(const Pen& pen) {
  damage(pen);
  pen.disc({}, 0.5, colours::white);
  draw_snowflake(pen.part({}, 0.62));
}

inline void against_burning(const Pen& pen) {
  damage(pen);
  draw_flame(pen.part({0, -0.05}, 0.64));
}

inline void against_both(const Pen& pen) {
  draw_snowflake(pen.part({-0.3, -0.25}, 0.7));
  draw_flame(pen.part({0.38, 0.22}, 0.72));
}

inline void against_bosses(const Pen& pen) { draw_crown(pen.part({0, 0.1}, 0.9, upwards)); }

inline void luck(const Pen& pen) {
  pen.pod({}, {0.12, 0.88}, 0.06, palette::leaf);
  pen.part({0, -0.08}, 1, maths::pi / 4).petals(4, 0.42, 0.48, 0.31, palette::leaf);
  for (const Pen& side : pen.part({0, -0.08}).both_sides())
    side.stroke({-0.36, -0.36}, {0.36, 0.36}, 0.08, palette::sprout);
}

inline void neighbours(const Pen& pen) {
  for (const Pen& side : pen.part({}, 1, upwards).both_sides()) {
    side.pod({-0.8, 0.15}, {0, 0.42}, 0.06, palette::leaf);
    side.part({0.22, 0.46}).petals(5, 0.2, 0.28, 0.16, palette::rose);
    side.disc({0.22, 0.46}, 0.14, palette::sun);
  }
}

inline void finish(const Pen& pen) {
  for (const Pen& side : pen.part({}, 1, upwards).both_sides()) {
    side.plate(corners({{0.92, -0.46}, {0.15, 0.1}, {-0.4, 0.28}, {0.1, -0.2}}),
               palette::lighter(palette::stone));
    side.ball({-0.55, 0.38}, 0.28, palette::danger);
    side.disc({-0.55, 0.38}, 0.13, palette::paper);
  }
  pen.disc({0, -0.02}, 0.08, palette::ink);
}

inline void blast(const Pen& pen) {
  for (const double x : {-0.55, 0.55}) draw_flame(pen.part({x, 0.3}, 0.55));
  draw_flame(pen.part({0, -0.08}, 0.85));
}

inline void pierce(const Pen& pen) {
  pen.plate(
      corners({{0, -0.8}, {0.62, -0.58}, {0.56, 0.3}, {0, 0.85}, {-0.56, 0.3}, {-0.62, -0.58}}),
      Colour::hex(0x5d8cc0));
  pen.plate(corners({{0.92, -0.62}, {-0.7, 0.68}, {-0.88, 0.36}}), palette::paper);
}

inline void reach(const Pen& pen) {
  const Pen magnet = pen.part({-0.12, 0.12}, 0.9, -maths::pi / 4);
  magnet.arc({-0.2, 0}, 0.45, maths::pi / 2, maths::pi, 0.52, palette::ink);
  for (const Pen& side : magnet.both_sides())
    side.pod({-0.2, 0.45}, {0.35, 0.45}, 0.18, colours::white);
  magnet.arc({-0.2, 0}, 0.45, maths::pi / 2, maths::pi, 0.36, palette::danger);
  draw_gem(pen.part({0.58, -0.58}, 0.36), 0);
}

inline void learning(const Pen& pen) {
  draw_gem(pen.part({-0.3, 0.05}, 0.9), 1);
  pen.blob({{{0.55, -0.7}, {0.55, -0.1}, 0.1}, {{0.25, -0.4}, {0.85, -0.4}, 0.1}}, palette::sprout);
}

inline void draw_card(const Pen& pen, Colour colour) {
  pen.plate(corners({{-0.48, -0.68}, {0.48, -0.68}, {0.48, 0.68}, {-0.48, 0.68}}), colour);
}

inline void fortune(const Pen& pen) {
  draw_card(pen.part({-0.25, 0}, 1, -0.25), palette::of(Rarity::rare));
  draw_card(pen.part({0.22, 0}, 1, 0.2), palette::of(Rarity::epic));
  draw_gem(pen.part({0.22, 0}, 0.42, 0.2), 2);
}

inline void rerolls(const Pen& pen) {
  const Pen die = pen.part({}, 1, 0.25);
  die.plate(corners({{-0.62, -0.62}, {0.62, -0.62}, {0.62, 0.62}, {-0.62, 0.62}}), colours::white);
  for (const Vec pip : {Vec{}, Vec{-1, -1}, Vec{1, -1}, Vec{1, 1}, Vec{-1, 1}})
    die.disc(pip * 0.32, 0.12, palette::ink);
}

inline void lives(const Pen& pen) { draw_pot(pen, 1); }

inline void seeds(const Pen& pen) {
  const Pen packet = pen.part({}, 1.2, -0.12);
  draw_card(packet, palette::paper);
  packet.stroke({-0.4, -0.54}, {0.4, -0.54}, 0.16, palette::leaf);
  packet.stroke({0, 0}, {0, 0.55}, 0.08, palette::leaf);
  packet.part({0, -0.02}).petals(6, 0.12, 0.22, 0.1, palette::honey);
  packet.disc({0, -0.02}, 0.1, palette::bark);
}

}  // namespace emblems

/// Of what a card improves, with what is most particular to it first.
inline Array<Emblem, 2> emblems_of(const Card& card) {
  const auto has = [&card](double Stats::* stat) {
    return card.add.*stat != 0 || card.scale.*stat != 0;
  };
  Array<Emblem, 2> found;
  const auto add = [&found](bool applies, Emblem emblem) {
    if (applies && found.size() < 2) found.push_back(emblem);
  };
  add(has(&Stats::against_both), emblems::against_both);
  add(has(&Stats::against_chilled), emblems::against_chilled);
  add(has(&Stats::against_burning), emblems::against_burning);
  add(has(&Stats::against_bosses), emblems::against_bosses);
  add(has(&Stats::per_neighbour), emblems::neighbours);
  add(has(&Stats::luck), emblems::luck);
  add(has(&Stats::finish), emblems::finish);
  add(has(&Stats::blast), emblems::blast);
  add(has(&Stats::pierce), emblems::pierce);
  add(has(&Stats::shots), emblems::shots);
  add(has(&Stats::damage), emblems::damage);
  add(has(&Stats::rate), emblems::rate);
  add(has(&Stats::range), emblems::range);
  add(has(&Stats::area) || has(&Stats::targets), emblems::area);
  add(has(&Stats::chill) || has(&Stats::chill_seconds), draw_snowflake);
  // Fire that grows with all other damage is no news.
  add((has(&Stats::burn) || has(&Stats::burn_seconds)) && !has(&Stats::damage), draw_flame);
  add(card.perks.reach != 0, emblems::reach);
  add(card.perks.learning != 0, emblems::learning);
  add(card.perks.fortune != 0, emblems::fortune);
  add(card.perks.rerolls != 0 || card.perks.banishes != 0, emblems::rerolls);
  add(card.perks.lives != 0, emblems::lives);
  add(found.empty(), emblems::seeds);
  return found;
}

}  // namespace towers::art
