// Writes the few shapes of JSON that a worker prints. It reads none, and a JSON library would take
// longer to compile than the whole worker.
#pragma once

#include <fmt/format.h>

#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace triptych::bench {

class Json {
public:
    template <class Number>
        requires std::is_arithmetic_v<Number>
    Json(Number number) : text_(fmt::format("{}", number)) {}

    Json(std::string_view string) : text_("\"") {
        for (const char letter : string) {
            const auto code = static_cast<unsigned char>(letter);
            const bool isPlain = code >= ' ' && letter != '"' && letter != '\\';
            text_ += isPlain ? std::string(1, letter) : fmt::format("\\u{:04x}", code);
        }
        text_ += '"';
    }
    Json(const char* string) : Json(std::string_view(string)) {}
    Json(const std::string& string) : Json(std::string_view(string)) {}

    template <class Item>
    Json(const std::vector<Item>& items) : text_("[") {
        for (const Item& item : items) append(Json(item).text_);
        text_ += ']';
    }

    static Json object(std::initializer_list<std::pair<const char*, Json>> members) {
        Json json;
        for (const auto& [key, value] : members) json.append(Json(key).text_ + ":" + value.text_);
        json.text_ += '}';
        return json;
    }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    Json() : text_("{") {}

    void append(const std::string& item) { text_ += (text_.size() > 1 ? "," : "") + item; }

    std::string text_;
};

}  // namespace triptych::bench
