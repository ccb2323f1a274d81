#include "diagnosis.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <tandem/explain/detail/determinism.hpp>
#include <tandem/replay/detail/difference.hpp>
#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {
namespace {

/// How many of one's own rows a miss may be followed back through.
constexpr int deepest = 4;
constexpr std::size_t most_suspects = 256;
constexpr int longest_trace = 6;
/// Of predictions with a row left out. A client chooses their length, and every room waits for
/// them.
constexpr Tick most_ticks_with_a_row_left_out = 128;
constexpr std::size_t most_leaves_tried = 12;
constexpr int most_trials = 64;
/// Ticks that are run again to see that the rules can be reasoned about at all.
constexpr int steadiness_trials = 16;

using Side = Model::Side;

const RowHead* head_in(const World& world, RowKey row) {
  if (row.table >= world.tables.size()) return nullptr;
  const std::size_t index = world.tables[row.table].find(row.id);
  return index == TableData::absent ? nullptr : &world.tables[row.table].head(index);
}

/// Makes the row as it is in `from`, or as absent. It stays as predicted, or not, as it was.
void substitute(World& world, RowKey row, const World& from) {
  TableData& table = world.tables[row.table];
  const std::size_t index = table.find(row.id);
  const RowHead* head = head_in(from, row);
  if (head == nullptr) {
    if (index != TableData::absent) table.erase(index);
    return;
  }
  RowHead copy = *head;
  copy.simulated = index != TableData::absent && table.head(index).simulated;
  table.put(copy, find_row(from, row.table, row.id));
}

bool is_read(std::uint32_t tables_read, std::size_t table) {
  return ((tables_read >> table) & 1) != 0;
}

}  // namespace

Diagnosis::Diagnosis(Scene& scene, PlayerId player, const MissCase& miss)
    : scene_(&scene),
      server_(&scene.server()),
      player_(player),
      miss_(&miss),
      mistake_(&miss.report.mistake),
      row_{mistake_->table, mistake_->id},
      model_(scene, player, miss) {}

bool Diagnosis::has(const Model::Value& row, bool as_predicted) const {
  if (mistake_->of_whole_row())
    return row.empty() == ((mistake_->leaf == Mistake::missing_row) == as_predicted);
  return !row.empty() && layout_of(row_).leaves[mistake_->leaf].load(row.data()) ==
                             (as_predicted ? mistake_->predicted : mistake_->truth);
}

bool Diagnosis::contradicts_scene() {
  const Model::Value truth = value_of(scene_->at(mistake_->tick), row_);
  // A row of one's own can also go from the view by a change of its audience.
  return mistake_->leaf != Mistake::extra_row && (!has(truth, false) || has(truth, true));
}

std::optional<std::pair<Tick, const RuleInfo*>> Diagnosis::unsteady_rule() {
  // Backwards, so that hidden state is not as it was the first time.
  const Tick ticks = scene_->last() - scene_->first();
  const auto tick_of = [&](int trial) { return scene_->last() - (trial % ticks); };
  bool steady = true;
  for (int trial = 0; steady && trial < steadiness_trials; ++trial) {
    const Tick tick = tick_of(trial);
    steady = same_value(layout_of(row_), model_.outcome(model_.at(tick - 1), row_),
                        value_of(model_.at(tick), row_));
  }
  for (int trial = 0; !steady && trial < most_trials; ++trial) {
    const World& before = model_.at(tick_of(trial) - 1);
    std::array runs{Effects(before), Effects(before)};
    for (Effects& run : runs) model_.outcome(before, row_, Side::client, Side::client, &run);
    if (const RuleInfo* rule = runs[0].first_unlike(runs[1])) return {{tick_of(trial), rule}};
  }
  return std::nullopt;
}

Explanation Diagnosis::explain() {
  if (const auto unsteady = unsteady_rule()) {
    return describe(unsteady->first, {Cause::nondeterminism, {}, unsteady->second});
  }
  Aspect aspect{row_, &layout_of(row_),
                mistake_->of_whole_row() ? Aspect::existence : mistake_->leaf};
  const std::optional<Tick> differs = trace(aspect);
  const std::optional<Mark> strange = first_strange_mark();
  const bool reproduced = has(value_of(model_.at(mistake_->tick), row_), true);
  const auto rule_of = [this](const std::optional<Mark>& mark) {
    return mark ? &server_->game->rules[mark->rule] : nullptr;
  };

  if ((strange || !reproduced) && same_view(true)) {
    Finding finding{Cause::nondeterminism, {}, rule_of(strange)};
    const Tick tick = strange ? strange->tick : differs.value_or(mistake_->tick);
    // Marks do not show a spawn, or a row that is another's.
    for (Tick at = mistake_->tick; finding.rule == nullptr && at > scene_->first(); --at) {
      for (const RowWatch::Write& write : scene_->writes(at, row_)) {
        if (write.rule != nullptr && write.rule->shared) finding.rule = write.rule;
      }
    }
    return describe(tick, finding);
  }
  if (differs && (reproduced || !strange || *differs <= strange->tick)) {
    const Finding finding = diagnose(aspect, *differs, 0);
    if (finding.cause != Cause::unknown) return describe(*differs, finding, aspect.leaf);
    // It may take two errors together to show in this field. Then the earlier one answers for it.
    aspect.leaf = Aspect::everything;
    const Tick first = first_difference(aspect, *differs).value_or(*differs);
    return describe(first, diagnose(aspect, first, 0));
  }
  if (reproduced) {
    // The row is as predicted, and is only no longer shown.
    return describe(mistake_->tick, {Cause::server_rule});
  }
  const Tick tick = strange ? strange->tick : mistake_->tick;
  Finding finding = blame_view(tick);
  finding.rule = rule_of(strange);
  return describe(tick, finding);
}

Explanation Diagnosis::explain_server_nondeterminism() {
  // Hidden state may show only now and then, so each tick gets several tries.
  const Tick ticks = scene_->last() - scene_->first();
  for (int trial = 0; trial < most_trials; ++trial) {
    const Tick tick = scene_->first() + 1 + (trial % ticks);
    Effects first(scene_->at(tick - 1));
    Effects second(scene_->at(tick - 1));
    scene_->rerun(tick, first);
    scene_->rerun(tick, second);
    if (const RuleInfo* rule = first.first_unlike(second)) {
      return describe(tick, {Cause::nondeterminism, {}, rule});
    }
  }
  const std::optional<Mark> strange = first_strange_mark();
  return describe(
      strange ? strange->tick : mistake_->tick,
      {Cause::nondeterminism, {}, strange ? &server_->game->rules[strange->rule] : nullptr});
}

Explanation Diagnosis::describe(Tick tick, const Finding& finding, std::size_t first_leaf) {
  const Layout& layout = layout_of(row_);
  Explanation miss{.kind = mistake_->own ? Explanation::Kind::own : Explanation::Kind::other,
                   .cause = finding.cause,
                   .player = player_,
                   .row = scene_->name(row_, tick),
                   .noticed = mistake_->tick,
                   .place = scene_->place(row_, tick),
                   .tick = tick,
                   .rule = server_->name_of(finding.rule)};
  if (!miss.place) miss.place = scene_->place(player_, tick);
  if (finding.other) miss.other = scene_->name(*finding.other, tick);
  if (mistake_->of_whole_row()) {
    const bool missing = mistake_->leaf == Mistake::missing_row;
    miss.field = missing ? "(missing)" : "(extra)";
    (missing ? miss.truth : miss.predicted) = miss.size = 1;
  } else {
    const Leaf& leaf = layout.leaves[mistake_->leaf];
    miss.field = layout.leaf_name(mistake_->leaf);
    miss.predicted = mistake_->predicted / leaf.steps_per_unit;
    miss.truth = mistake_->truth / leaf.steps_per_unit;
    miss.size =
        std::abs(static_cast<double>(difference(leaf, mistake_->predicted, mistake_->truth))) /
        leaf.steps_per_unit;
  }
  miss.first_field = first_leaf < layout.leaves.size() ? layout.leaf_name(first_leaf) : miss.field;
  if (finding.of_speed) miss.first_field = "the game's speed";
  return miss;
}

std::optional<Tick> Diagnosis::first_difference(const Aspect& aspect, Tick until) {
  for (Tick tick = scene_->first() + 1; tick <= until; ++tick) {
    if (!aspect.same(model_.at(tick), scene_->at(tick))) return tick;
  }
  return std::nullopt;
}

std::optional<Tick> Diagnosis::trace(Aspect& aspect) {
  std::optional<Tick> tick = first_difference(aspect, mistake_->tick);
  for (int hop = 0; hop < longest_trace && tick && *tick > scene_->first() + 1; ++hop) {
    const std::optional<std::size_t> leaf = misleading_leaf(aspect, *tick);
    if (!leaf) break;
    aspect.leaf = *leaf;
    tick = first_difference(aspect, *tick - 1);
  }
  return tick;
}

std::optional<std::size_t> Diagnosis::misleading_leaf(const Aspect& aspect, Tick tick) {
  const auto [table, id] = aspect.row;
  const void* guess = find_row(model_.at(tick - 1), table, id);
  const void* truth = find_row(scene_->at(tick - 1), table, id);
  if (guess == nullptr || truth == nullptr) return std::nullopt;
  const Leaves leaves = aspect.layout->leaves;
  std::vector<std::size_t> wrong;
  for_each_difference(*aspect.layout, guess, truth,
                      [&](std::size_t i, std::int32_t, std::int32_t) { wrong.push_back(i); });

  const auto matter = [&](std::span<const std::size_t> some) {
    World world = model_.at(tick - 1);
    void* row = world.tables[table].edit(world.tables[table].find(id));
    for (const std::size_t i : some) leaves[i].store(row, leaves[i].load(truth));
    return !aspect.same(model_.outcome(std::move(world), aspect.row),
                        value_of(model_.at(tick), aspect.row));
  };
  if (wrong.empty() || !matter(wrong)) return std::nullopt;
  for (std::size_t i = 0; wrong.size() > 1 && i < std::min(wrong.size(), most_leaves_tried); ++i) {
    if (matter({&wrong[i], 1})) return wrong[i];
  }
  return wrong.front();
}

std::optional<Mark> Diagnosis::first_strange_mark() const {
  if (!miss_->report.view) return std::nullopt;
  const std::vector<Mark>& theirs = miss_->report.marks;
  const std::vector<Mark> ours = model_.trail().marks_of(row_.table, row_.id, mistake_->tick);
  const auto [their, our] = std::ranges::mismatch(theirs, ours);
  if (their == theirs.end()) return our == ours.end() ? std::nullopt : std::optional(*our);
  const bool ours_first =
      our != ours.end() && std::pair(our->tick, our->rule) < std::pair(their->tick, their->rule);
  return ours_first ? *our : *their;
}

bool Diagnosis::same_view(bool with_history) const {
  const MissReport& report = miss_->report;
  const ViewHashes ours = ViewHashes::of(model_.at(report.base), report.tables_read);
  return report.view && report.view->tables == ours.tables &&
         (!with_history || report.view->history == ours.history);
}

Diagnosis::Finding Diagnosis::diagnose(const Aspect& aspect, Tick tick, int depth) {
  std::vector<RowWatch::Write> writes = scene_->writes(tick, aspect.row);
  std::erase_if(
      writes, [&](const RowWatch::Write& write) { return aspect.same(write.before, write.after); });
  std::optional<Finding> found = blame_traffic(aspect, tick);
  if (!found) found = blame_writer(aspect, tick, depth, writes);
  if (!found) found = blame_speed(tick);
  if (!found) found = blame_surroundings(aspect, tick, depth);
  Finding finding = found.value_or(Finding{});
  if (finding.rule == nullptr) finding.rule = first_rule_to_differ(aspect, tick, std::move(writes));
  return finding;
}

std::optional<Diagnosis::Finding> Diagnosis::blame_traffic(const Aspect& aspect, Tick tick) {
  const auto matters = [&](Side input, Side commands) {
    return !aspect.same(model_.outcome(model_.at(tick - 1), aspect.row, input, commands),
                        value_of(model_.at(tick), aspect.row));
  };
  if (model_.input_differs(tick) && matters(Side::server, Side::client)) {
    const std::int64_t number = tick / server_->game->settings.ticks_per_input();
    const bool late = std::ranges::count(miss_->late_inputs, number) > 0;
    return Finding{late ? Cause::late_input : Cause::lost_input};
  }
  if (model_.commands_differ(tick) && matters(Side::client, Side::server)) {
    return Finding{Cause::late_command};
  }
  return std::nullopt;
}

std::optional<Diagnosis::Finding> Diagnosis::blame_writer(
    const Aspect& aspect, Tick tick, int depth, const std::vector<RowWatch::Write>& writes) {
  const RowKey row = aspect.row;
  const void* guess = find_row(model_.at(tick), row.table, row.id);
  const void* truth = find_row(scene_->at(tick), row.table, row.id);
  for (const RowWatch::Write& write : writes) {
    if (!write.touches(layout_of(row), guess, truth)) continue;
    const std::optional<RowKey> by = scene_->key_of(write.by, tick);
    if (write.admitting) return Finding{Cause::external, by, write.rule};
    if (write.rule == nullptr) continue;
    if (!write.rule->shared) return Finding{Cause::server_rule, by, write.rule};

    // A message from a row that the client does not run, or another player's command.
    const RowHead* source = by ? head_in(model_.at(tick - 1), *by) : nullptr;
    if (by && (source == nullptr || !source->simulated)) {
      Finding finding = blame(*by, tick, depth);
      finding.rule = write.rule;
      return finding;
    }
    if (!by && write.sender && write.sender != player_)
      return Finding{Cause::remote_row, row, write.rule};
  }
  return std::nullopt;
}

std::optional<Diagnosis::Finding> Diagnosis::blame_speed(Tick tick) {
  struct SpeedWatch final : StepObserver {
    void settled(const Simulation& simulation) override {
      if (rule == nullptr && simulation.world().speed.steps != guessed)
        rule = simulation.call().rule;
    }
    std::int32_t guessed = 0;
    const RuleInfo* rule = nullptr;
  } watch;
  watch.guessed = model_.at(tick).speed.steps;
  for (Tick at = scene_->first() + 1; at <= tick; ++at) {
    if (scene_->at(at).speed.steps == watch.guessed) continue;
    scene_->rerun(at, watch);
    return Finding{.cause = Cause::server_rule, .rule = watch.rule, .of_speed = true};
  }
  return std::nullopt;
}

template <class Passes>
std::vector<RowKey> Diagnosis::rows_around(RowKey row, Tick tick,
                                           std::span<const World* const> worlds, Passes&& passes) {
  struct Suspect {
    double remoteness;
    std::size_t table;
    Id id;
    auto operator<=>(const Suspect&) const = default;
  };
  const Vec here = scene_->place(row, tick).value_or(scene_->place(player_, tick).value_or(Vec{}));
  std::vector<Suspect> suspects;
  for (auto world = worlds.begin(); world != worlds.end(); ++world) {
    for (std::size_t t = 0; t < server_->game->tables.size(); ++t) {
      const TableData& table = (*world)->tables[t];
      for (std::size_t i = 0; t != player_table && i < table.size(); ++i) {
        const RowKey key{t, table.head(i).id};
        const auto has_it = [key](const World* earlier) {
          return head_in(*earlier, key) != nullptr;
        };
        if (key == row || std::any_of(worlds.begin(), world, has_it) || !passes(key)) continue;
        const Vec away =
            table.info().placed() ? table.info().place(key.id, table.row(i)) - here : Vec{};
        const double reach = std::max(std::sqrt(dot(away, away)) - table.info().cell_side, 0.0);
        suspects.push_back({reach, t, key.id});
      }
    }
  }
  std::ranges::sort(suspects);
  std::vector<RowKey> rows;
  for (const Suspect& suspect :
       std::span(suspects).first(std::min(suspects.size(), most_suspects))) {
    rows.push_back({suspect.table, suspect.id});
  }
  return rows;
}

std::optional<Diagnosis::Finding> Diagnosis::blame_surroundings(const Aspect& aspect, Tick tick,
                                                                int depth) {
  const RowKey row = aspect.row;
  const World& guessed = model_.at(tick - 1);
  const World& before = scene_->at(tick - 1);
  const World& after = scene_->at(tick);
  const std::uint32_t read = model_.trail().tables_read(tick);
  // A row that the client does not run may have moved before this rule's turn, or after it.
  const auto source_of = [&](RowKey key, bool moved_first) -> const World& {
    const RowHead* head = head_in(guessed, key);
    const bool runs = head != nullptr && head->simulated;
    return key.table == input_table || (moved_first && !runs) ? after : before;
  };
  const std::array worlds{&guessed, &before, &after};
  const std::vector<RowKey> suspects = rows_around(row, tick, worlds, [&](RowKey key) {
    const RowHead* head = head_in(guessed, key);
    const bool matters = key.table == input_table
                             ? head != nullptr && key.id != Id::of(player_)
                             : is_read(read, key.table) || (head != nullptr && head->simulated);
    const auto differs = [&](bool moved_first) {
      return compare_rows(layout_of(key), find_row(guessed, key.table, key.id),
                          find_row(source_of(key, moved_first), key.table, key.id))
          .has_value();
    };
    return matters && (differs(false) || differs(true));
  });

  const auto outcome_with = [&](std::size_t count, bool moved_first) {
    World world = guessed;
    for (const RowKey key : std::span(suspects).first(count))
      substitute(world, key, source_of(key, moved_first));
    return model_.outcome(std::move(world), row);
  };
  const Model::Value guess = value_of(model_.at(tick), row);
  const Model::Value early = outcome_with(suspects.size(), false);
  const bool moved_first = !aspect.same(early, value_of(after, row)) &&
                           !aspect.same(outcome_with(suspects.size(), true), guess);
  if (!moved_first && aspect.same(early, guess)) return std::nullopt;

  // With none of them the guess stands, and with all it does not: find where that turns.
  std::size_t low = 0;
  std::size_t high = suspects.size();
  while (high - low > 1) {
    const std::size_t middle = (low + high) / 2;
    (aspect.same(outcome_with(middle, moved_first), guess) ? low : high) = middle;
  }
  if (suspects.empty()) return std::nullopt;
  const RowKey other = suspects[low];
  if (other.table != input_table) return blame(other, tick, depth);
  const bool is_owners = scene_->name(row, tick).owner == other.id.player();
  return Finding{Cause::remote_row, is_owners ? row : row_steered_by(other, tick)};
}

RowKey Diagnosis::row_steered_by(RowKey input, Tick tick) const {
  const World& world = model_.at(tick - 1);
  for (std::size_t t = first_game_table; t < world.tables.size(); ++t) {
    const TableData& table = world.tables[t];
    const std::size_t index = table.find(input.id.player());
    if (index != TableData::absent && table.head(index).simulated) return {t, table.head(index).id};
  }
  return input;
}

Diagnosis::Finding Diagnosis::blame(RowKey other, Tick tick, int depth) {
  // Rows that came or went with a player or a chunk are no fault of the guess.
  for (Tick at = scene_->first() + 1; at <= tick; ++at) {
    if ((head_in(scene_->at(at - 1), other) == nullptr) ==
        (head_in(scene_->at(at), other) == nullptr))
      continue;
    const std::vector<RowWatch::Write> writes = scene_->writes(at, other);
    if (std::ranges::any_of(writes, &RowWatch::Write::admitting)) return {Cause::external, other};
  }

  const RowHead* known = head_in(model_.at(tick - 1), other);
  const bool is_shared = other.table < server_->game->tables.size();
  const bool is_ours = is_shared && scene_->name(other, tick).owner == player_ &&
                       server_->tables[other.table].predict != Predict::none &&
                       (known != nullptr || space_of(other.id) == IdSpace::predicted);
  if (is_ours && depth < deepest) {
    const Aspect all{other, &layout_of(other)};
    if (const std::optional<Tick> differs = first_difference(all, tick - 1)) {
      const Finding root = diagnose(all, *differs, depth + 1);
      return {root.cause, root.other.value_or(other)};
    }
  }
  const bool ever_known = known != nullptr || head_in(model_.at(scene_->first()), other) != nullptr;
  return {ever_known ? Cause::remote_row : Cause::unseen_row, other};
}

const RuleInfo* Diagnosis::first_rule_to_differ(const Aspect& aspect, Tick tick,
                                                std::vector<RowWatch::Write> writes) {
  RowWatch guessed(model_.at(tick - 1), aspect.row);
  model_.outcome(model_.at(tick - 1), aspect.row, Side::client, Side::client, &guessed);
  std::erase_if(guessed.writes, [&](const RowWatch::Write& write) {
    return aspect.same(write.before, write.after);
  });
  const auto salt = [](const RuleInfo* rule) {
    return rule != nullptr ? std::int64_t{rule->salt} : -1;
  };
  const auto [truth, guess] = std::ranges::mismatch(
      writes, guessed.writes, [&](const RowWatch::Write& a, const RowWatch::Write& b) {
        return salt(a.rule) == salt(b.rule) && aspect.same(a.after, b.after);
      });
  if (truth == writes.end()) return guess == guessed.writes.end() ? nullptr : guess->rule;
  if (guess == guessed.writes.end() || guess->rule == nullptr) return truth->rule;
  // A command's handler runs before the step's rules, and those run in their order.
  const auto turn = [&](const RuleInfo* rule) {
    return rule != nullptr && rule->message != nullptr ? -2 : salt(rule);
  };
  return truth->rule == nullptr || turn(guess->rule) < turn(truth->rule) ? guess->rule
                                                                         : truth->rule;
}

Diagnosis::Finding Diagnosis::blame_view(Tick tick) {
  const MissReport& report = miss_->report;
  if (!report.view) return {};
  const World& base = model_.at(report.base);
  if (!same_view(false)) {
    // A budget may have held a row back, or a lost packet left it stale. Leaving each out in turn
    // shows which the prediction hangs on, and whether the client lacked it altogether.
    const std::array worlds{&base};
    std::vector<RowKey> suspects = rows_around(row_, tick, worlds, [&](RowKey key) {
      // A rule may count on any other being there, and must not be run without it.
      const RowHead& head = *head_in(base, key);
      return is_read(report.tables_read, key.table) && head.owner != player_ &&
             head.audience == Audience::in_range && server_->tables[key.table].placed();
    });
    const Tick runs = most_ticks_with_a_row_left_out / (scene_->last() - scene_->first());
    suspects.resize(std::min(suspects.size(), static_cast<std::size_t>(runs)));
    std::optional<RowKey> depends_on;
    for (const RowKey key : suspects) {
      World without = base;
      without.tables[key.table].erase(without.tables[key.table].find(key.id));
      const Model::Value outcome = model_.final_outcome(std::move(without), row_);
      if (has(outcome, true)) return {Cause::unseen_row, key};
      if (!depends_on &&
          !same_value(layout_of(row_), outcome, value_of(model_.at(mistake_->tick), row_)))
        depends_on = key;
    }
    if (depends_on) return {Cause::remote_row, depends_on};
  }
  // Its picture of the past is the only thing left that it is known to have had otherwise.
  const bool other_past = report.view->history != ViewHashes::of(base, report.tables_read).history;
  const std::optional<RowKey> rewound = other_past ? nearest_rewound(tick) : std::nullopt;
  if (!rewound) return {};
  return {head_in(base, *rewound) != nullptr ? Cause::remote_row : Cause::unseen_row, rewound};
}

std::optional<RowKey> Diagnosis::nearest_rewound(Tick tick) {
  const std::array<const World*, 1> worlds{&scene_->at(scene_->first())};
  const std::vector<RowKey> rows = rows_around(row_, tick, worlds, [&](RowKey key) {
    return server_->tables[key.table].lag == Lag::compensated &&
           head_in(*worlds[0], key)->owner != player_;
  });
  return rows.empty() ? std::nullopt : std::optional(rows.front());
}

}  // namespace tandem::detail
