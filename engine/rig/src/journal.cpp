#include <tandem/rig/detail/journal.hpp>

namespace tandem::detail {
namespace {

struct Void final : Peer {
  void send(Bytes /*datagram*/) override {}
  void close(std::string_view /*reason*/) override {}
};

}  // namespace

void Journal::replay(Room& room) const {
  static Void nowhere;
  for (const Entry& entry : entries_) {
    switch (entry.kind) {
      case Kind::connect: room.connect(nowhere, entry.time); break;
      case Kind::receive: room.receive(entry.connection, entry.datagram, entry.time); break;
      case Kind::disconnect: room.disconnect(entry.connection, entry.time); break;
      case Kind::update: room.update(entry.time); break;
    }
  }
}

}  // namespace tandem::detail
