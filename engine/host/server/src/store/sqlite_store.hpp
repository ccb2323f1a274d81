#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include <tandem/store/detail/store.hpp>

struct sqlite3;
struct sqlite3_stmt;

namespace tandem::detail::host {

/// One connection to a database file. Its errors do not name the file, since /healthz shows them.
class SqliteStore final : public detail::Store {
 public:
  /// Of the file's tables. What the records hold has versions of its own.
  static constexpr int version = 1;

  enum class Access : std::uint8_t {
    write,
    read_along,  ///< Beside a connection that writes.
    read_alone,  ///< Nothing else may write meanwhile. No file is made or changed.
  };

  /// Makes a database with no records. A crash leaves all of it or no `file`.
  static void create(const std::filesystem::path& file);

  /// Refuses a file that is not ours, or is of a later version.
  SqliteStore(const std::filesystem::path& file, Access access);

  std::optional<Buffer> get(std::string_view world, std::string_view key) override;
  void put(std::string_view world, std::span<const Entry> entries) override;
  void erase(std::string_view world, std::string_view key) override;
  void scan(std::string_view world, std::string_view prefix,
            const std::function<void(std::string_view key, Bytes value)>& visit) override;
  void transaction(const std::function<void()>& work) override;

  /// Reads the whole file, and gives the first 20 faults in its structure.
  std::vector<std::string> faults();

 private:
  using Database = std::unique_ptr<sqlite3, int (*)(sqlite3*)>;
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  Statement prepare(const char* sql);
  int pragma(const char* sql);
  void check_kind();

  Access access_;
  Database database_;
  Statement get_;
  Statement put_;
  Statement erase_;
  Statement scan_;
  int open_transactions_ = 0;
};

}  // namespace tandem::detail::host
