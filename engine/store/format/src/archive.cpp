#include <tandem/store/detail/archive.hpp>

#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {

class Archive::State {
 public:
  const ServerInfo* server;
  Store* store;
  std::string world;

  RecordPtr decode(const RecordKey& key, Bytes bytes) const {
    BitReader in{bytes};
    auto record = std::make_shared<Record>(Record{key, static_cast<Tick>(in.word()), in.word()});
    for (std::uint64_t count = in.number(); count > 0 && in.ok(); --count) {
      SavedRow row{static_cast<std::size_t>(in.number_up_to(server->tables.size() - 1)),
                   {in.word()},
                   static_cast<Audience>(in.bits(3))};
      const Layout& layout = *server->tables[row.table].layout;
      row.value = std::make_shared<std::vector<std::byte>>(layout.initial);
      read_object(layout, in, row.value->data());
      record->rows.push_back(std::move(row));
    }
    if (!in.finished()) throw StoreError(name_of(key) + " is damaged");
    return record;
  }
};

Archive::Archive(const ServerInfo& server, Store& store, std::string world)
    : state_(std::make_unique<State>(State{&server, &store, std::move(world)})) {}

Archive::~Archive() = default;

std::string Archive::name_of(const RecordKey& key) {
  if (key.kind == Saved::with_player) return "player/" + key.player;
  if (key.kind != Saved::with_chunk) return "world";
  return "chunk/" + std::to_string(key.chunk.cell().x) + "," + std::to_string(key.chunk.cell().y);
}

RecordPtr Archive::load(const RecordKey& key) {
  const std::optional<Buffer> value = state_->store->get(state_->world, name_of(key));
  return value ? state_->decode(key, *value) : nullptr;
}

void Archive::save(const Save& save) {
  std::vector<Store::Entry> entries;
  for (const RecordPtr& record : save) {
    BitWriter out;
    out.word(static_cast<std::uint64_t>(record->tick));
    out.word(record->next_id);
    out.number(record->rows.size());
    for (const SavedRow& row : record->rows) {
      out.number(row.table);
      out.word(row.id.bits);
      out.bits(static_cast<std::uint64_t>(row.audience), 3);
      write_object(*state_->server->tables[row.table].layout, row.value->data(), out);
    }
    entries.push_back({name_of(record->key), {out.data().begin(), out.data().end()}});
  }
  state_->store->put(state_->world, entries);
}

void Archive::for_each(const std::function<void(const Record&)>& visit) {
  state_->store->scan(state_->world, "",
                      [&](std::string_view, Bytes value) { visit(*state_->decode({}, value)); });
}

}  // namespace tandem::detail
