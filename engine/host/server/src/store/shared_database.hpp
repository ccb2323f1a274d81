#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include <tandem/host/program.hpp>
#include <tandem/store/detail/store.hpp>

namespace tandem::detail::host {

/// A database that several servers can share. `engine/host/postgresql` has the one there is, so
/// that a program can go without its library.
class SharedDatabase {
 public:
  enum class Access : std::uint8_t {
    /// PostgreSQL ends a transaction that stands still for 4 s, so that a server which has been
    /// paused in one holds up no other for long.
    serve,
    write,
    read,
  };

  /// On the loop's thread.
  struct Reader {
    std::function<void(const std::string&)> on_message;
    std::function<void()> on_gap;  ///< It listens again, and may have missed some.
  };

  virtual ~SharedDatabase() = default;

  /// Its address, without any secret.
  virtual const std::string& shown() const = 0;
  virtual std::unique_ptr<Store> connect(Access access) const = 0;
  /// Hears what other servers `notify` that mailbox of, from now on and while the result lives.
  virtual std::shared_ptr<void> listen(EventLoop& loop, const std::string& mailbox,
                                       Reader reader) const = 0;
};

/// Throws UsageError for a bad URL, or a program that has no such part.
std::unique_ptr<SharedDatabase> shared_database_at(const Program& program, std::string url);

}  // namespace tandem::detail::host
