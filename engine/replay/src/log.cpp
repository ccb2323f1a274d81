#include <tandem/replay/detail/log.hpp>

#include <algorithm>

#include <tandem/replay/detail/difference.hpp>
#include <tandem/schema/detail/operations.hpp>

#include "codes.hpp"

namespace tandem::detail {
namespace {

constexpr unsigned brief_width = 8;
constexpr unsigned total_width = 32;

/// Each list of arrivals starts with its length.
template <class List, class Write>
void write_list(const List& list, BitWriter& out, Write&& write) {
  out.number(list.size());
  for (const auto& each : list) write(each);
}

template <class Read>
void read_list(BitReader& in, Read&& read) {
  for (std::size_t count = read_count(in); count > 0 && in.ok(); --count) read();
}

const void* row_or_initial(const TableData& table, Id id) {
  const std::size_t index = table.find(id);
  return index == TableData::absent ? table.layout().initial.data() : table.row(index);
}

void copy_normal_row(const TableData& table, std::size_t index, std::vector<std::byte>& copy) {
  const auto* row = static_cast<const std::byte*>(table.row(index));
  copy.assign(row, row + table.layout().size);
  normalise(table.layout(), copy.data());
}

}  // namespace

LogWriter::LogWriter(const ServerInfo& server, const World& first)
    : server_(&server),
      follows_input_(std::ranges::find(server.rules, tag_of<InputChanged>, &RuleInfo::message) !=
                     server.rules.end()),
      inputs_(first.tables[input_table]),
      last_entry_(first.tick) {}

void LogWriter::before_step(const World& world, const Arrivals& arrivals, CheckKind check,
                            BitWriter& out) {
  check_ = check;
  const bool has_inputs = !inputs_.has_rows_of(world.tables[input_table]);
  const bool has_arrivals =
      !arrivals.withdrawn.empty() || !arrivals.restored.empty() || !arrivals.chunks.empty() ||
      !arrivals.left.empty() || !arrivals.joined.empty() || !arrivals.presence.empty() ||
      !arrivals.notices.empty() || !arrivals.commands.empty() || !arrivals.writes.empty() ||
      (follows_input_ && !arrivals.changed_inputs.empty());
  if (!has_inputs && !has_arrivals && check == CheckKind::none) return;
  out.number(static_cast<std::uint64_t>(world.tick - std::exchange(last_entry_, world.tick + 1)));
  out.flag(has_inputs);
  out.flag(has_arrivals);
  out.bits(static_cast<std::uint64_t>(check), 2);
  if (has_inputs) write_inputs(world.tables[input_table], out);
  if (has_arrivals) write_arrivals(arrivals, out);
  if (has_arrivals && !server_->outside_tables.empty()) write_writes(world, arrivals, out);
}

void LogWriter::write_inputs(const TableData& now, BitWriter& out) {
  const Layout& layout = now.layout();
  if (std::ranges::any_of(layout.leaves,
                          [](const Leaf& leaf) { return leaf.element_leaves > 0; })) {
    for (std::size_t i = 0; i < inputs_.size(); ++i) normalise(layout, inputs_.edit(i));
  }
  // Between two ticks, players are only ever added.
  out.number(now.size() - inputs_.size());
  for (std::size_t i = 0; now.size() > inputs_.size() && i < now.size(); ++i) {
    if (inputs_.find(now.head(i).id) == TableData::absent) write_player(now.head(i).owner, out);
  }
  for (std::size_t i = 0; i < now.size(); ++i) {
    write_changes(layout, row_or_initial(inputs_, now.head(i).id), now.row(i), out);
  }
}

void LogReader::read_inputs(BitReader& in, World& world) {
  TableData& inputs = world.tables[input_table];
  const Layout& layout = inputs.layout();
  read_list(in, [&] { world.hold_input(read_player(in), layout.initial.data()); });
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    normalise(layout, inputs.edit(i));
    read_changes(layout, in, inputs.edit(i));
  }
}

void LogWriter::write_arrivals(const Arrivals& arrivals, BitWriter& out) const {
  write_list(arrivals.withdrawn, out, [&](const Arrivals::Withdrawn& row) {
    out.word(row.id.bits);
    out.number(row.table == RuleInfo::no_table ? 0 : row.table + 1);
  });
  write_list(arrivals.restored, out, [&](const Arrivals::Restored& restored) {
    write_player(restored.owner, out);
    write_list(restored.rows, out, [&](const SavedRow& row) {
      out.number(row.table);
      out.word(row.id.bits);
      write_audience(row.audience, out);
      write_object(*server_->tables[row.table].layout, row.value->data(), out);
    });
  });
  write_list(arrivals.chunks, out, [&](const Arrivals::Chunk& chunk) {
    out.word(Id::of(chunk.cell).bits);
    out.flag(chunk.is_new);
  });
  write_list(arrivals.left, out, [&](const Left& left) { write_player(left.player, out); });
  write_list(arrivals.joined, out, [&](const Joined& joined) {
    write_player(joined.player, out);
    out.text(joined.name.view());
    out.flag(joined.bot);
  });
  if (server_->has_portals()) write_journeys(arrivals, out);
  write_list(arrivals.presence, out, [&](const Arrivals::Presence& presence) {
    write_player(presence.player, out);
    out.flag(presence.away);
  });
  write_list(
      std::span(arrivals.changed_inputs).first(follows_input_ ? arrivals.changed_inputs.size() : 0),
      out, [&](PlayerId player) { write_player(player, out); });
  write_list(arrivals.commands, out, [&](const Arrivals::Command& command) {
    write_player(command.sender, out);
    out.number(command.type);
    write_object(*server_->game->commands[command.type].layout, command.value, out);
  });
}

void LogWriter::write_journeys(const Arrivals& arrivals, BitWriter& out) const {
  for (const Left& left : arrivals.left) out.text(left.to.view());
  for (const Joined& joined : arrivals.joined) out.text(joined.from.view());
  write_list(arrivals.notices, out, [&](const Arrivals::Notice& notice) {
    write_player(notice.player, out);
    out.number(notice.type);
    write_object(*server_->notices[notice.type].layout, notice.value, out);
  });
}

void LogReader::read_journeys(BitReader& in) {
  for (Left& left : arrivals_.left) left.to = in.text(Destination::capacity());
  for (Joined& joined : arrivals_.joined) joined.from = in.text(Destination::capacity());
  read_list(in, [&] {
    const PlayerId player = read_player(in);
    const std::size_t type = read_index(in, server_->notices.size());
    // A game may rely on it that cargo comes with a player who has just joined.
    const auto& joined = arrivals_.joined;
    const bool arrives = std::ranges::find(joined, player, &Joined::player) != joined.end();
    if (type >= NoticeInfo::first_cargo && !arrives) in.fail();
    arrivals_.notices.push_back({player, type, read_message(*server_->notices[type].layout, in)});
  });
}

const void* LogReader::read_message(const Layout& layout, BitReader& in) {
  void* value = messages_.emplace_back(layout.initial).data();
  read_object(layout, in, value);
  return value;
}

void LogReader::read_restored(BitReader& in) {
  const PlayerId owner = read_player(in);
  std::vector<SavedRow>& rows = restored_.emplace_back();
  read_list(in, [&] {
    SavedRow row{read_index(in, server_->tables.size()), {in.word()}, read_audience(in)};
    const Layout& layout = *server_->tables[row.table].layout;
    row.value = std::make_shared<std::vector<std::byte>>(layout.initial);
    read_object(layout, in, row.value->data());
    rows.push_back(std::move(row));
  });
  arrivals_.restored.push_back({rows, owner});
}

void LogReader::read_arrivals(BitReader& in, const World& world) {
  read_list(in, [&] {
    const Id id{in.word()};
    const std::size_t table = read_index(in, server_->tables.size() + 1);
    arrivals_.withdrawn.push_back({id, table == 0 ? RuleInfo::no_table : table - 1});
  });
  read_list(in, [&] { read_restored(in); });
  read_list(in, [&] { arrivals_.chunks.push_back({Id{in.word()}.cell(), in.flag()}); });
  // A game may rely on it that only a seated player leaves or drops.
  const auto seated = [&](PlayerId player) {
    if (world.seat(player) == nullptr) in.fail();
    return player;
  };
  read_list(in, [&] { arrivals_.left.push_back({seated(read_player(in))}); });
  read_list(in, [&] {
    arrivals_.joined.push_back({read_player(in), in.text(max_name_bytes), in.flag()});
  });
  if (server_->has_portals()) read_journeys(in);
  read_list(in, [&] {
    const PlayerId player = read_player(in);
    const auto among = [player](const auto& list) {
      return std::ranges::any_of(list,
                                 [player](const auto& each) { return each.player == player; });
    };
    if (!among(arrivals_.joined) && (among(arrivals_.left) || !seated(player))) in.fail();
    arrivals_.presence.push_back({player, in.flag()});
  });
  read_list(in, [&] { arrivals_.changed_inputs.push_back(read_player(in)); });
  read_list(in, [&] {
    const PlayerId sender = read_player(in);
    const std::size_t type = read_index(in, server_->game->commands.size());
    if (!in.ok()) return;
    const Layout& layout = *server_->game->commands[type].layout;
    arrivals_.commands.push_back({sender, type, read_message(layout, in)});
  });
}

void LogWriter::write_writes(const World& world, const Arrivals& arrivals, BitWriter& out) {
  const std::vector<std::size_t>& tables = server_->outside_tables;
  write_list(arrivals.writes, out, [&](const Arrivals::Write& write) {
    out.number(static_cast<std::size_t>(std::ranges::find(tables, write.table) - tables.begin()));
    out.number(write.index);
    copy_normal_row(world.tables[write.table], write.index, base_);
    write_changes(world.tables[write.table].layout(), base_.data(), write.value, out);
  });
}

void LogReader::read_writes(BitReader& in, const World& world) {
  const std::vector<std::size_t>& tables = server_->outside_tables;
  writes_.clear();
  read_list(in, [&] {
    const std::size_t table = tables[read_index(in, tables.size())];
    const std::size_t index = read_index(in, world.tables[table].size());
    if (!in.ok()) return;
    std::vector<std::byte>& value = messages_.emplace_back();
    copy_normal_row(world.tables[table], index, value);
    read_changes(world.tables[table].layout(), in, value.data());
    writes_.push_back({table, index, value.data()});
  });
  arrivals_.writes = writes_;
}

void LogWriter::after_step(const World& world, BitWriter& out) {
  inputs_ = world.tables[input_table];
  if (check_ == CheckKind::none) return;
  const std::span<const std::uint64_t> columns = hasher_.hash(world);
  const unsigned width = check_ == CheckKind::brief ? brief_width : total_width;
  out.bits(low_bits(ColumnHasher::total(columns), width), width);
  if (check_ == CheckKind::brief) return;
  for (const std::uint64_t column : columns) out.bits(low_bits(column, brief_width), brief_width);
}

LogReader::Outcome LogReader::read_check(BitReader& in, CheckKind kind, const World& world) {
  if (kind == CheckKind::none) return Outcome::unchecked;
  const std::span<const std::uint64_t> columns = hasher_.hash(world);
  const unsigned width = kind == CheckKind::brief ? brief_width : total_width;
  const bool agrees = in.bits(width) == low_bits(ColumnHasher::total(columns), width);
  checked_columns_ = kind != CheckKind::brief;
  for (std::size_t i = 0; checked_columns_ && i < columns.size(); ++i) {
    if (in.bits(brief_width) != low_bits(columns[i], brief_width)) astray_.push_back(i);
  }
  return agrees ? Outcome::agrees : Outcome::differs;
}

LogReader::Outcome LogReader::step(World& world, const Stretch& stretch, LogCursor& cursor,
                                   StepObserver* observer) {
  if (cursor.stretch != stretch.begin) cursor = {stretch.begin, stretch.begin};
  arrivals_.clear();
  restored_.clear();
  messages_.clear();
  astray_.clear();
  checked_columns_ = false;

  BitReader in{stretch.bytes.subspan(cursor.bit / 8)};
  in.bits(cursor.bit % 8);
  const bool has_entry =
      cursor.bit < stretch.bits &&
      cursor.last_entry + static_cast<Tick>(in.number_up_to(Stretch::most_ticks)) == world.tick;
  if (!has_entry) {
    simulation_.step(world, arrivals_, observer);
    return in.ok() ? Outcome::unchecked : Outcome::malformed;
  }

  const bool has_inputs = in.flag();
  const bool has_arrivals = in.flag();
  const auto check = static_cast<CheckKind>(in.bits(2));
  if (has_inputs) read_inputs(in, world);
  if (has_arrivals) read_arrivals(in, world);
  if (has_arrivals && !server_->outside_tables.empty()) read_writes(in, world);
  if (!in.ok()) return Outcome::malformed;
  simulation_.step(world, arrivals_, observer);
  const Outcome outcome = read_check(in, check, world);
  cursor.last_entry = world.tick;
  cursor.bit = (stretch.bytes.size() * 8) - in.remaining();
  return in.ok() ? outcome : Outcome::malformed;
}

}  // namespace tandem::detail
