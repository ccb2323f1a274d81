// How messages reach their handlers.
#include <tandem/sim/detail/simulation.hpp>

#include <algorithm>
#include <utility>

namespace tandem::detail {

void Simulation::send(Id target, TypeTag tag, const void* message, std::size_t size) {
  post({Route::row, target, call_.id, call_.owner, tag}, message, size);
}

void Simulation::broadcast(TypeTag tag, const void* message, std::size_t size) {
  post({Route::all_rows, {}, call_.id, call_.owner, tag}, message, size);
}

void Simulation::tell(PlayerId to, std::size_t type, const void* event) {
  if (++message_count_ > max_messages) {
    ++overflows_;
    return;
  }
  events_.push_back({to, type, event_values_.add(event, game_->events[type].layout->size)});
}

void Simulation::travel(PlayerId player, const Destination& to) {
  const Seat* seat = world_->seat(player);
  if (seat == nullptr || seat->bot) return;
  if (std::ranges::find(journeys_, player, &Journey::player) == journeys_.end()) {
    journeys_.push_back({player, to});
  }
}

void Simulation::pack(const Layout& layout, const void* cargo) {
  packed_.push_back({call_.sender, &layout, event_values_.add(cargo, layout.size)});
}

void Simulation::post(Message message, const void* value, std::size_t size) {
  if (++message_count_ > max_messages) {
    ++overflows_;
    return;
  }
  message.value = message_values_.add(value, size);
  messages_.push_back(message);
}

void Simulation::settle() {
  apply_changes();
  for (int hops = 0; !messages_.empty(); ++hops) {
    std::swap(messages_, delivering_);
    std::swap(message_values_, delivering_values_);
    messages_.clear();
    message_values_.clear();
    if (hops == max_message_hops) {
      overflows_ += delivering_.size();
      return;
    }
    for (const Message& message : delivering_) {
      deliver(message, delivering_values_.get(message.value));
      apply_changes();
    }
  }
}

void Simulation::deliver(const Message& message, const void* value) {
  derived_.expire();
  call_.sender = message.sender;
  call_.source = message.source;
  bool handled = false;
  for (const RuleInfo& rule : rules_) {
    if (rule.message == message.tag && rule.table != RuleInfo::no_table) {
      handled |= deliver_to_rows(rule, message, value);
    }
  }
  if (handled || message.route == Route::all_rows) return;

  // A message to a row that is gone is dropped: there is no telling whether it had a handler.
  bool target_exists = !message.target;
  for (std::size_t t = first_game_table; t < world_->tables.size() && !target_exists; ++t) {
    target_exists = world_->tables[t].find(message.target) != TableData::absent;
  }
  if (!target_exists) return;
  for (const RuleInfo& rule : rules_) {
    if (rule.message == message.tag && rule.table == RuleInfo::no_table) {
      invoke(rule, {.id = message.target}, nullptr, value);
    }
  }
}

bool Simulation::deliver_to_rows(const RuleInfo& rule, const Message& message, const void* value) {
  const TableData& table = world_->tables[rule.table];
  if (message.route == Route::row) {
    const std::size_t index = table.find(message.target);
    if (index != TableData::absent) handle(rule, index, value);
    return index != TableData::absent;
  }
  bool any = false;
  for (std::size_t i = 0; i < table.size(); ++i) {
    if (message.route == Route::senders_rows && table.head(i).owner != message.sender) continue;
    handle(rule, i, value);
    any = true;
  }
  return any;
}

void Simulation::handle(const RuleInfo& rule, std::size_t index, const void* value) {
  TableData& table = world_->tables[rule.table];
  if (table.head(index).simulated) invoke(rule, table.head(index), table.edit(index), value);
}

}  // namespace tandem::detail
