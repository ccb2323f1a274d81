#include "traveller_entry.hpp"

#include <array>
#include <limits>

#include "conversion.hpp"
#include "row_json.hpp"
#include "text.hpp"

namespace tandem::detail::stored {
namespace {

std::string digits(std::uint64_t number) { return json_string(std::to_string(number)); }

StoredParcel read_parcel(const JsonInput& json) {
  const Shape shape = read_shape(json["cargo"]);
  pack_json(shape, json["fields"]);  // Throws unless they agree.
  return {json["id"].digits(), json["held_by"].text(), shape.name, to_json(shape),
          json["fields"].dump()};
}

TravellerEntry read_entry(std::string_view key, Bytes value) {
  try {
    return TravellerEntry::read(parse_sealed(key, value));
  } catch (const StoreError& error) {
    throw StoreError("the traveller " + shown(key) + " cannot be read: " + error.what());
  }
}

}  // namespace

void put_sealed(Store& store, std::string_view world, const std::string& key,
                std::string_view json) {
  store.put(world, std::array{Store::Entry{key, seal(key, {json.begin(), json.end()})}});
}

JsonInput parse_sealed(std::string_view key, Bytes value) {
  const Bytes json = unseal(key, value);
  return JsonInput::parse({reinterpret_cast<const char*>(json.data()), json.size()});
}

StoredParcel StoredParcel::of(const Parcel& parcel) {
  StoredParcel stored{.id = parcel.id,
                      .name = std::string{parcel.layout->name},
                      .shape = to_json(shape_of(*parcel.layout))};
  append_json(*parcel.layout, parcel.value.data(), stored.fields);
  return stored;
}

std::optional<Parcel> StoredParcel::as(const Layout& layout) const {
  try {
    const Shape then = read_shape(JsonInput::parse(shape));
    const Buffer packed = pack_json(then, JsonInput::parse(fields));
    Unpacker in{packed};
    return Parcel{id, &layout, Conversion{then, &layout}.read(in)};
  } catch (const StoreError&) {
    return std::nullopt;
  }
}

std::string TravellerEntry::json() const {
  std::string json = "{\"format\":" + std::to_string(traveller_format) +
                     ",\"place\":" + json_string(place) + ",\"from\":" + json_string(from) +
                     ",\"in_transit\":" + (in_transit ? "true" : "false") +
                     ",\"visit\":" + digits(visit) + ",\"luggage\":[";
  for (const StoredParcel& parcel : luggage) {
    if (json.back() != '[') json += ',';
    json += "{\"id\":" + digits(parcel.id) + ",\"held_by\":" + json_string(parcel.held_by) +
            ",\"cargo\":" + parcel.shape + ",\"fields\":" + parcel.fields + '}';
  }
  json += ']';
  if (!mailbox.empty()) json += ",\"mailbox\":" + json_string(mailbox);
  if (!ticket.empty()) json += ",\"ticket\":" + json_string(ticket);
  if (handoffs.empty()) return json + '}';
  json += ",\"handoffs\":[";
  for (const Done& done : handoffs) {
    if (json.back() != '[') json += ',';
    json += "{\"place\":" + json_string(done.place) + ",\"id\":" + digits(done.id) + '}';
  }
  return json + "]}";
}

std::string TravellerEntry::exported() const {
  return TravellerEntry{place, from, in_transit, visit, luggage}.json();
}

TravellerEntry TravellerEntry::read(const JsonInput& json) {
  if (const auto format = json["format"].integer(1, std::numeric_limits<int>::max());
      format != traveller_format) {
    throw StoreError("it has format " + std::to_string(format) + ", and this engine reads format " +
                     std::to_string(traveller_format) + ": use a newer server");
  }
  TravellerEntry entry{json["place"].text(), json["from"].text(), json["in_transit"].boolean(),
                       json["visit"].digits()};
  const JsonInput luggage = json["luggage"];
  for (std::size_t i = 0; i < luggage.size(); ++i) {
    entry.luggage.push_back(read_parcel(luggage.at(i)));
  }
  if (json.has("mailbox")) entry.mailbox = json["mailbox"].text();
  if (json.has("ticket")) entry.ticket = json["ticket"].text();
  if (!json.has("handoffs")) return entry;
  const JsonInput handoffs = json["handoffs"];
  for (std::size_t i = 0; i < handoffs.size(); ++i) {
    const JsonInput done = handoffs.at(i);
    entry.handoffs.push_back({done["place"].text(), done["id"].digits()});
  }
  return entry;
}

std::optional<TravellerEntry> load_traveller(Store& store, const std::string& key) {
  const std::optional<Buffer> value = store.get(travellers_world, key);
  return value ? std::optional{read_entry(key, *value)} : std::nullopt;
}

void save_traveller(Store& store, const std::string& key, const TravellerEntry& entry) {
  put_sealed(store, travellers_world, key, entry.json());
}

void for_each_traveller(Store& store,
                        const std::function<void(const std::string&, const TravellerEntry&)>& visit,
                        const std::function<void(const std::string&)>& skip) {
  store.scan(travellers_world, "", [&](std::string_view key, Bytes value) {
    TravellerEntry entry;
    try {
      entry = read_entry(key, value);
    } catch (const StoreError& error) {
      return skip(error.what());
    }
    visit(std::string{key}, entry);
  });
}

}  // namespace tandem::detail::stored
