#pragma once

#include <memory>
#include <string>

// Each is in a library of its own, which a program links and names only if it is to have that part.
namespace tandem::detail::host {

class EventLoop;
class Sctp;
class SharedDatabase;

/// From tandem::webrtc.
std::unique_ptr<Sctp> make_sctp(EventLoop& loop);
/// From tandem::postgresql. It only checks the URL, and throws UsageError, which quotes none of it.
std::unique_ptr<SharedDatabase> postgresql_at(std::string url);

}  // namespace tandem::detail::host
