// Rewrites a type's name, as GCC, Clang or MSVC prints it, in one spelling:
//
//   long unsigned int, unsigned __int64               unsigned long, unsigned long long
//   struct A<int const *,struct B<int> >              A<const int*, B<int>>
//   {anonymous}::A, `anonymous-namespace'::A          (anonymous namespace)::A
//   A<3UL, 0x10, (short)7, 'a'>                       A<3, 16, 7, 97>
//   std::__1::list<A, std::__1::allocator<A> >        std::list<A>
//   std::__cxx11::basic_string<char>                  std::string
//
// These still differ, because the text does not say enough:
// - A type defined in a function is main()::A in GCC, A in Clang and main::A in MSVC. Lambdas and
//   unnamed types differ too.
// - Outside namespace std, Clang omits inline namespaces and default template arguments. MSVC
//   prints both, and GCC prints a default argument if the source spelled it out.
// - An alias can name different types: std::int64_t is long on Linux and long long on Windows.
// - Template arguments that are objects, addresses, floating-point numbers or negative one-byte
//   integers. MSVC also prints an enumerator as its number.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <triptych/core/component/standard_names.hpp>

namespace triptych::detail {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }

constexpr bool isWordCharacter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || isDigit(c) || c == '$' ||
           static_cast<unsigned char>(c) > 127;
}

// True of most names, such as game::Position, which then need no rewriting.
constexpr bool isPlainName(std::string_view name) {
    for (const char c : name) {
        if (c != ':' && !isWordCharacter(c)) return false;
    }
    return !name.starts_with('_') && !name.starts_with("std::");
}

// Takes any text, at compile time or at run time. What it does not understand, it copies.
class NormalizedName {
public:
    // No rewriting more than doubles the text that it replaces.
    static constexpr std::size_t longestFor(std::size_t size) { return 2 * size + 1; }

    constexpr explicit NormalizedName(std::string_view name)
        : in_(name.data()), end_(in_ + name.size()), out_(new char[longestFor(name.size())]) {
        while (in_ != end_) {
            argument(0);
            if (in_ != end_) put(*in_++);  // a comma or a bracket that closes nothing
        }
    }
    NormalizedName(const NormalizedName&) = delete;
    NormalizedName& operator=(const NormalizedName&) = delete;
    constexpr ~NormalizedName() { delete[] out_; }

    [[nodiscard]] constexpr std::string_view view() const { return written(0); }

private:
    static constexpr int deepest = 48;  // so that damaged text cannot overflow the stack

    // The type that is being written.
    struct Type {
        std::size_t start = 0;
        bool hasDeclarator = false;  // after which a qualifier belongs where it stands
        bool isConst = false;
        bool isVolatile = false;
    };

    // A type or a value, up to the next comma or closing bracket.
    constexpr void argument(int depth) {
        Type type{size_};
        for (char c = peek(); in_ != end_ && c != ',' && c != '>' && c != ')'; c = peek()) {
            if (c == ' ') {
                ++in_;
            } else if (isDigit(c)) {
                number();
            } else if (isWordCharacter(c)) {
                word(type);
            } else {
                punctuation(type, depth);
            }
        }
        if (type.isVolatile) insert(type.start, "volatile ");
        if (type.isConst) insert(type.start, "const ");
    }

    constexpr void punctuation(Type& type, int depth) {
        const char c = *in_;
        if (c == '<') {
            const bool isUnnamedType = !isWordCharacter(last());
            if (isUnnamedType || depth > deepest) return copyBrackets('<', '>');
            templateArguments(type.start, depth + 1);
        } else if (take("{anonymous}") || take("(anonymous namespace)") ||
                   take("`anonymous-namespace'") || take("`anonymous namespace'")) {
            put("(anonymous namespace)");
        } else if (c == '(') {
            const bool isUnnamedType =
                sees("(lambda at ") || sees("(unnamed ") || sees("(anonymous ");
            if (isUnnamedType || depth > deepest) return copyBrackets('(', ')');
            type.hasDeclarator = true;
            parentheses(depth + 1);
        } else if (c == '`') {
            copyBrackets('`', '\'');
        } else if (c == '"') {
            copyString();
        } else if (c != '\'' || !character()) {
            type.hasDeclarator = type.hasDeclarator || c == '*' || c == '&';
            put(*in_++);
        }
    }

    constexpr void word(Type& type) {
        const std::string_view text = nextWord();
        if (isIntegerWord(text)) return integerType();
        in_ += text.size();
        if (text == "const" && !type.hasDeclarator) {
            type.isConst = true;
        } else if (text == "volatile" && !type.hasDeclarator) {
            type.isVolatile = true;
        } else if (isInlineInStd(text) && written(type.start).starts_with("std::") && sees("::")) {
            in_ += 2;
        } else if (!isOnlyMsvcWord(text) && (peek() != '\'' || !isCharacterPrefix(text))) {
            putWord(text);
        }
    }

    static constexpr bool isIntegerWord(std::string_view text) {
        return text == "int" || text == "unsigned" || text == "long" || text == "short" ||
               text == "char" || text == "signed" || text == "__int64" || text == "__int128";
    }

    static constexpr bool isOnlyMsvcWord(std::string_view text) {
        return text == "struct" || text == "class" || text == "enum" || text == "union" ||
               text == "__cdecl" || text == "__thiscall" || text == "__ptr64";
    }

    static constexpr bool isCharacterPrefix(std::string_view text) {
        return text == "L" || text == "u" || text == "U" || text == "u8";
    }

    // The words of an integer type may come in any order.
    constexpr void integerType() {
        std::string_view sign;
        std::string_view width = "int";
        for (std::string_view text = nextWord(); isIntegerWord(text); text = nextWord()) {
            if (text.ends_with("signed")) {
                sign = text;
            } else if (text == "__int64" || (text == "long" && width == "long")) {
                width = "long long";
            } else if (text != "int") {
                width = text;
            }
            in_ += text.size();
            while (peek() == ' ') ++in_;
        }
        if (sign == "unsigned" || (sign == "signed" && width == "char")) putWord(sign);
        putWord(width);
    }

    constexpr void templateArguments(std::size_t nameStart, int depth) {
        const StandardDefaults& defaults = standardDefaultsOf(written(nameStart));
        put(*in_++);
        const std::size_t firstStart = size_;
        argument(depth);
        const std::string_view first = written(firstStart);
        std::size_t needed = size_;  // the end of the last argument that is no default
        for (std::size_t position = 1; take(","); ++position) {
            put(", ");
            const std::size_t start = size_;
            argument(depth);
            if (!defaults.has(position, written(start), first)) needed = size_;
        }
        if (!take(">")) return;
        size_ = needed;
        put('>');
        if (const std::string_view alias = standardAliasOf(written(nameStart)); !alias.empty()) {
            size_ = nameStart;
            put(alias);
        }
    }

    // A function's parameters, the (*) of a pointer to one, or a cast.
    constexpr void parentheses(int depth) {
        const std::size_t start = size_;
        put(*in_++);
        const bool opensWithInteger = isIntegerWord(nextWord());
        for (argument(depth); take(","); argument(depth)) put(", ");
        if (!take(")")) return;
        if (written(start) == "(void") size_ = start + 1;
        put(')');
        if (opensWithInteger && (isDigit(peek()) || peek() == '-' || peek() == '\'')) size_ = start;
    }

    constexpr void number() {
        if (isWordCharacter(last())) put(' ');
        std::string_view text = nextWord();
        if (text.size() <= 18 && take("0x")) return putNumber(digits(16));
        in_ += text.size();
        while (text.ends_with('U') || text.ends_with('L') || text.ends_with('u') ||
               text.ends_with('l')) {
            text.remove_suffix(1);
        }
        put(text);
    }

    // As a number, since Clang prints a std::uint8_t as a character and MSVC a char as a number.
    constexpr bool character() {
        const char* const start = in_++;
        std::uint64_t value = 0;
        if (take("\\x") || take("\\u") || take("\\U")) {
            value = digits(16);
        } else if (const bool escaped = take("\\"); escaped && isDigit(peek())) {
            value = digits(8) % 256;  // GCC extends the sign
        } else if (in_ != end_) {
            constexpr std::string_view escapes = "abtnvfr";  // of the codes from 7 up
            value = static_cast<unsigned char>(*in_++);
            for (std::size_t n = 0; escaped && n < escapes.size(); ++n) {
                if (escapes[n] == in_[-1]) value = 7 + n;
            }
        }
        if (!take("'")) {
            in_ = start;
            return false;
        }
        putNumber(value);
        return true;
    }

    constexpr std::uint64_t digits(unsigned base) {
        for (std::uint64_t value = 0;; ++in_) {
            const int letter = (peek() | ' ') - 'a';  // in either case
            if (!isDigit(peek()) && (letter < 0 || letter > 5)) return value;
            value = value * base + static_cast<unsigned>(letter < 0 ? peek() - '0' : letter + 10);
        }
    }

    constexpr void copyBrackets(char open, char close) {
        std::size_t depth = 0;
        do {
            if (*in_ == open) ++depth;
            if (*in_ == close) --depth;
            put(*in_++);
        } while (depth > 0 && in_ != end_);
    }

    constexpr void copyString() {
        put(*in_++);
        while (in_ != end_ && *in_ != '"') {
            if (*in_ == '\\' && in_ + 1 != end_) put(*in_++);
            put(*in_++);
        }
        if (in_ != end_) put(*in_++);
    }

    [[nodiscard]] constexpr char peek() const { return in_ != end_ ? *in_ : '\0'; }

    [[nodiscard]] constexpr bool sees(std::string_view text) const {
        const char* at = in_;
        for (const char c : text) {
            if (at == end_ || *at++ != c) return false;
        }
        return true;
    }

    constexpr bool take(std::string_view text) {
        if (!sees(text)) return false;
        in_ += text.size();
        return true;
    }

    [[nodiscard]] constexpr std::string_view nextWord() const {
        const char* end = in_;
        while (end != end_ && isWordCharacter(*end)) ++end;
        return {in_, static_cast<std::size_t>(end - in_)};
    }

    [[nodiscard]] constexpr char last() const { return size_ != 0 ? out_[size_ - 1] : '\0'; }

    [[nodiscard]] constexpr std::string_view written(std::size_t from) const {
        return {out_ + from, size_ - from};
    }

    constexpr void put(char c) { out_[size_++] = c; }

    constexpr void put(std::string_view text) {
        for (const char c : text) out_[size_++] = c;
    }

    constexpr void putWord(std::string_view text) {
        const char c = last();
        if (isWordCharacter(c) || c == '*' || c == '>' || c == ')') put(' ');
        put(text);
    }

    constexpr void putNumber(std::uint64_t value) {
        if (value >= 10) putNumber(value / 10);
        put(static_cast<char>('0' + value % 10));
    }

    constexpr void insert(std::size_t at, std::string_view text) {
        for (std::size_t n = size_; n > at; --n) out_[n - 1 + text.size()] = out_[n - 1];
        size_ += text.size();
        for (const char c : text) out_[at++] = c;
    }

    const char* in_;
    const char* end_;
    char* out_;  // no std::string, for the sake of compile time
    std::size_t size_ = 0;
};

}  // namespace triptych::detail
