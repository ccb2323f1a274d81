#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <tandem/store/detail/record.hpp>
#include <tandem/store/detail/store.hpp>

namespace tandem::detail {

/// One world's records in a store, in the form that outlives a change to the game's structs. Every
/// call waits, and throws StoreError if it fails.
class Archive {
 public:
  using Unreadable = std::function<void(std::string_view name, const std::string& problem)>;

  /// Writes nothing. It refuses a world of a later version, and one that this game cannot read.
  Archive(const ServerInfo& server, Store& store, std::string world);
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  ~Archive();

  /// Whether nothing was ever saved.
  bool is_new() const;

  /// Null if it was never saved. The world's own record can be so only in a new world.
  RecordPtr load(const RecordKey& key);
  /// In one transaction.
  void save(const Save& save);
  /// In the order of their names. One that cannot be read goes to `skip`, if there is one.
  void for_each(const std::function<void(const Record&)>& visit, const Unreadable& skip = {});

  /// What the store knows the record by: "world", "chunk/X,Y" or "player/KEY".
  static std::string name_of(const RecordKey& key);
  static std::optional<RecordKey> key_of(std::string_view name);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace tandem::detail
