#include "command_check.hpp"

#include <algorithm>

#include <tandem/schema/detail/operations.hpp>

#include "failure.hpp"

namespace tandem::detail {

std::uint64_t CommandCheck::hash_of(std::size_t type, const void* command) const {
  return hash_object(*game_->commands[type].layout, command, type);
}

void CommandCheck::note_sent(PlayerId player, Session session, std::size_t type,
                             const void* command) {
  std::vector<Stream>& streams = senders_[player].streams;
  auto stream = std::ranges::find(streams, session, &Stream::session);
  if (stream == streams.end()) stream = streams.insert(stream, {session});
  stream->hashes.push_back(hash_of(type, command));
}

void CommandCheck::check_run(const Arrivals::Command& command) {
  Sender& sender = senders_[command.sender];
  auto readings = std::exchange(sender.readings, {});
  for (std::size_t later = readings.begin()->first + 1; later < sender.streams.size(); ++later) {
    readings.emplace(later, 0);
  }
  const std::uint64_t hash = hash_of(command.type, command.value);
  for (const auto& [stream, count] : readings) {
    if (stream == sender.streams.size()) continue;
    const std::vector<std::uint64_t>& sent = sender.streams[stream].hashes;
    if (count < sent.size() && sent[count] == hash) sender.readings.emplace(stream, count + 1);
  }
  if (!sender.readings.empty()) return;
  throw StormFailure{"commands", "a " + std::string{game_->commands[command.type].layout->name} +
                                     " of player " + std::to_string(command.sender.number) +
                                     " ran twice, or out of turn"};
}

bool CommandCheck::all_ran(PlayerId player, Session session) const {
  const auto sender = senders_.find(player);
  if (sender == senders_.end()) return true;
  const std::vector<Stream>& streams = sender->second.streams;
  const auto stream = std::ranges::find(streams, session, &Stream::session);
  return stream == streams.end() ||
         sender->second.readings.contains(
             {static_cast<std::size_t>(stream - streams.begin()), stream->hashes.size()});
}

}  // namespace tandem::detail
