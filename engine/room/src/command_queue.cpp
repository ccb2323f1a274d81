#include "command_queue.hpp"

namespace tandem::detail {

void* CommandQueue::add(Tick tick, std::size_t type, const Layout& layout) {
  waiting_.push_back({tick, MissCase::Command::not_yet, type, layout.initial});
  return waiting_.back().value.data();
}

void CommandQueue::inherit(CommandQueue& earlier) {
  std::swap(waiting_, earlier.waiting_);
  inherited_ = waiting_.size();
}

void CommandQueue::take_due(Tick tick, PlayerId sender, Arrivals& arrivals) {
  for (; taken_ < waiting_.size() && waiting_[taken_].stamped <= tick; ++taken_) {
    waiting_[taken_].applied = tick;
    arrivals.commands.push_back({sender, waiting_[taken_].type, waiting_[taken_].value.data()});
  }
}

void CommandQueue::finish_tick() {
  for (; taken_ > 0; --taken_) {
    if (inherited_ > 0) {
      --inherited_;
    } else {
      ++applied_;
      done_.push_back(std::move(waiting_.front()));
    }
    waiting_.pop_front();
  }
  for (; done_.size() > remembered; done_.pop_front()) forgotten_until_ = done_.front().applied;
}

std::optional<std::vector<MissCase::Command>> CommandQueue::since(Tick tick) const {
  if (tick < forgotten_until_ || waiting_.size() - inherited_ > remembered) return std::nullopt;
  std::vector<MissCase::Command> commands;
  for (const MissCase::Command& command : done_) {
    if (command.applied > tick) commands.push_back(command);
  }
  commands.insert(commands.end(), waiting_.begin() + inherited_, waiting_.end());
  return commands;
}

}  // namespace tandem::detail
