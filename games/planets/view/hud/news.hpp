#pragma once

#include <string>
#include <utility>
#include <vector>

#include "badges.hpp"
#include "layout.hpp"
#include "situation.hpp"

namespace planets::hud {

/// Kills and captures in words: all of them in the feed, and the player's own as a headline and
/// for screen readers.
class News {
 public:
  void gather(const Situation& s, Speaker& speaker) {
    if (s.match_began()) {
      feed_.clear();
      speaker.announce("New match. You are on team " + std::string(name_of(s.player.team)) + ".");
    }
    for (const Kill& kill : s.frame.events<Kill>()) report(kill, s, speaker);
    for (const auto [id, owner, was, now] : s.frame.changed<Claim>()) {
      const auto* planet = s.frame.find<Planet>(id);
      if (planet == nullptr || now.holder == was.holder || now.holder == Team::none) continue;
      const ui::Phrase name{std::string(planet_name(*planet))};
      const bool own = id == s.underfoot && now.holder == s.player.team;
      feed_.add({phrase_of(now.holder), {"took", colours::mist}, name}, own);
      if (own) proclaim({{"You captured"}, {name.text, ink_of(now.holder)}}, speaker);
    }
    for (const auto [id, owner, was, now] : s.frame.changed<Match>()) report(was, now, s, speaker);
  }

  Box draw_feed(const Layout& layout, Canvas& canvas) {
    return feed_.draw(
        canvas, layout.feed, layout.feed_rows,
        {.size = layout.text - 1, .align = Align::left, .max_width = layout.feed_width});
  }

  /// On a phone it takes the place of the status, to keep off the fight.
  void draw_headline(const Layout& layout, Canvas& canvas) const {
    ui::caption(canvas.screen(), layout.compact ? layout.status : layout.headline, headline_,
                {.size = layout.text + (layout.compact ? 2 : 4),
                 .colour = colours::white.faded(ui::fade(headline_age_, headline_seconds)),
                 .bold = true,
                 .max_width = layout.screen.x - 24});
  }

  bool has_headline() const { return headline_age_ < headline_seconds; }
  void age(double dt) { headline_age_ += dt; }

 private:
  static constexpr double headline_seconds = 2.2;
  static constexpr double closing_share = 0.9;

  void report(const Kill& kill, const Situation& s, Speaker& speaker) {
    const PlayerId me = s.frame.me();
    const ui::Phrase killer = phrase_of(s.frame.find<Player>(kill.killer));
    const ui::Phrase victim = phrase_of(s.frame.find<Player>(kill.victim));
    const std::string plain = kill.long_shot ? "sniped" : "shot";
    const std::string verb = kill.bounced ? "bank-shot" : plain;
    feed_.add({killer, {verb, colours::mist}, victim}, kill.killer == me || kill.victim == me);

    if (kill.victim == me) speaker.announce(killer.text + " " + verb + " you.");
    if (kill.helper == me) proclaim({{"You helped to get"}, victim}, speaker);
    if (kill.killer != me) return;
    std::vector<ui::Phrase> phrases{{"You " + verb}, victim};
    if (kill.streak > 1) phrases.push_back({"(" + digits(kill.streak) + " in a row)", gold});
    proclaim(std::move(phrases), speaker);
  }

  void report(const Match& was, const Match& now, const Situation& s, Speaker& speaker) {
    if (now.winner != was.winner) {
      speaker.announce((now.winner == s.player.team ? "Victory. " : "Defeat. ") +
                       std::string(name_of(now.winner)) + " wins.");
    }
    const double line = closing_share * now.score_limit;
    for (const Team team : {Team::decla, Team::red}) {
      if (!s.decided() && was.score[team] < line && now.score[team] >= line)
        proclaim({phrase_of(team), {"is close to winning"}}, speaker);
    }
  }

  void proclaim(std::vector<ui::Phrase> phrases, Speaker& speaker) {
    std::string line;
    for (const ui::Phrase& phrase : phrases) line += (line.empty() ? "" : " ") + phrase.text;
    speaker.announce(line + ".");
    headline_ = std::move(phrases);
    headline_age_ = 0;
  }

  ui::Feed feed_;
  std::vector<ui::Phrase> headline_;
  double headline_age_ = headline_seconds;
};

}  // namespace planets::hud
