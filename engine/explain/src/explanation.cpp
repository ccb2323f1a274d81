#include <tandem/explain/detail/explanation.hpp>

#include <tandem/replay/detail/difference.hpp>

namespace tandem::detail {
namespace {

std::string name_of(PlayerId player) { return "player " + std::to_string(player.number); }

std::string name_of(const Explanation::Row& row) {
  const std::string table(row.table);
  if (row.owner) return name_of(row.owner) + "'s " + table;
  if (space_of(row.id) == IdSpace::cell) {
    const Cell cell = row.id.cell();
    return "the " + table + " at (" + std::to_string(cell.x) + ", " + std::to_string(cell.y) + ")";
  }
  if (space_of(row.id) == IdSpace::server) return table + " " + std::to_string(value_of_id(row.id));
  return row.id == Id::of(row.id.player()) ? name_of(row.id.player()) + "'s " + table
                                           : "a " + table;
}

std::string reason(const Explanation& miss) {
  const std::string other = miss.other ? name_of(*miss.other) : "";
  const bool is_itself = miss.other && miss.other->id == miss.row.id;
  const bool guessed = miss.kind == Explanation::Kind::extrapolation;
  switch (miss.cause) {
    case Cause::late_input: return "their input reached the server too late";
    case Cause::lost_input: return "their input never reached the server";
    case Cause::late_command: return "their command reached the server too late";
    case Cause::unseen_row: return "the client did not know of " + other;
    case Cause::remote_row:
      if (is_itself) return "its owner did something new";
      if (guessed) return miss.other ? "it met " + other : "its own rule turned it";
      return (miss.other ? other : "another row") + " was not as the client had guessed";
    case Cause::server_rule:
      return "only the server decides that" + (miss.other ? ", here because of " + other : "");
    case Cause::external:
      return miss.other ? other + " had just come or gone"
                        : "someone or something had just come or gone";
    case Cause::nondeterminism: return "the same state and input gave another result";
    case Cause::unknown: break;
  }
  return "the server could not find out why";
}

}  // namespace

std::string Explanation::sentence() const {
  std::string text = "Player " + std::to_string(player.number);
  const std::string of_row = row.owner == player ? "their " + std::string(row.table) : name_of(row);
  if (field == "(missing)" || field == "(extra)") {
    text += (field == "(missing)" ? " did not expect " : " wrongly expected ") + of_row;
  } else {
    text += (kind == Kind::extrapolation ? " was shown " : " predicted ") + field + " of " +
            of_row + " as " + decimal(predicted) + ", but it was " + decimal(truth);
  }
  text += kind == Kind::extrapolation ? ". It changed course at tick " : ". It went wrong at tick ";
  text += std::to_string(tick);
  if (first_field != field) text += ", first in " + first_field;
  if (!rule.empty()) text += ", in the rule " + std::string(rule);
  return text + ": " + reason(*this) + ".";
}

MissStats& MissStats::operator+=(const MissStats& other) {
  corrections += other.corrections;
  other_corrections += other.other_corrections;
  stalls += other.stalls;
  stalled_ms += other.stalled_ms;
  for (std::size_t kind = 0; kind < explained.size(); ++kind) {
    for (std::size_t i = 0; i < cause_names.size(); ++i)
      explained[kind][i] += other.explained[kind][i];
  }
  dropped_reports += other.dropped_reports;
  false_reports += other.false_reports;
  return *this;
}

std::string Nondeterminism::sentence() const {
  return "the rule " + std::string(rule) + " gave another result when tick " +
         std::to_string(tick) + " was run again" + (field.empty() ? "" : ", in " + field) +
         ": it depends on something that is not in the world, such as a static variable";
}

}  // namespace tandem::detail
