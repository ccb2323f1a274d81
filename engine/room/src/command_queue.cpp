#include "command_queue.hpp"

namespace tandem::detail {

void* CommandQueue::add(Tick tick, std::size_t type, const Layout& layout) {
  if (waiting_.size() == capacity) return nullptr;
  waiting_.push_back({tick, type, layout.initial});
  return waiting_.back().value.data();
}

void CommandQueue::inherit(CommandQueue& earlier) {
  waiting_.swap(earlier.waiting_);
  inherited_ = waiting_.size();
}

void CommandQueue::take_due(Tick tick, PlayerId sender, Arrivals& arrivals) {
  for (; taken_ < waiting_.size() && waiting_[taken_].tick <= tick; ++taken_) {
    arrivals.commands.push_back({sender, waiting_[taken_].type, waiting_[taken_].value.data()});
  }
}

void CommandQueue::finish_tick() {
  for (; taken_ > 0; --taken_) {
    waiting_.pop_front();
    if (inherited_ > 0) {
      --inherited_;
    } else {
      ++applied_;
    }
  }
}

}  // namespace tandem::detail
