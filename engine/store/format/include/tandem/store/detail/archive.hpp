#pragma once

#include <functional>
#include <memory>
#include <string>

#include <tandem/store/detail/record.hpp>
#include <tandem/store/detail/store.hpp>

namespace tandem::detail {

/// One world's records in a store, in the form that outlives a change to the game's structs. Every
/// call waits, and throws StoreError if it fails.
class Archive {
 public:
  /// Writes nothing. It refuses a world of a later version, and one that this game cannot read.
  Archive(const ServerInfo& server, Store& store, std::string world);
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  ~Archive();

  /// Null if it was never saved.
  RecordPtr load(const RecordKey& key);
  /// In one transaction.
  void save(const Save& save);
  void for_each(const std::function<void(const Record&)>& visit);

  /// What the store knows the record by: "world", "chunk/X,Y" or "player/KEY".
  static std::string name_of(const RecordKey& key);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace tandem::detail
