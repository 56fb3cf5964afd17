# How the library is compiled. A project pays for this in each of its build folders.

# What runs once, or only while a program is examined.
set(triptych_cold_pattern
  "^strict/|/(misuse|machine|id|upkeep|profile|profile_file|saving_types)\\.cpp$")

# Most of a short file's time goes on its headers, which joined sources parse once.
function(triptych_add_joined name sources)
  set(file "${PROJECT_BINARY_DIR}/joined/${name}.cpp")
  list(TRANSFORM sources REPLACE ".+" "#include \"${PROJECT_SOURCE_DIR}/\\0\"\n")
  string(JOIN "" text ${sources})
  file(GENERATE OUTPUT "${file}" CONTENT "${text}")
  target_sources(triptych PRIVATE "${file}")
  if(NOT MSVC AND CMAKE_BUILD_TYPE MATCHES "^Rel")
    # -O2 is what the benchmarks measure. A query's loop is compiled with the program's own flags.
    set(level -O2)
    if(name MATCHES "-cold$")
      set(level -Og)
    endif()
    set_source_files_properties("${file}" PROPERTIES COMPILE_OPTIONS ${level})
  endif()
endfunction()

# Adds those modules as one file for what is hot, and one for what is cold.
function(triptych_add_modules name)
  set(hot "")
  foreach(module IN LISTS ARGN)
    triptych_read_meson(sources ${module}/meson.build "triptych_sources \\+= files\\(([^)]*)")
    list(TRANSFORM sources PREPEND ${module}/)
    list(APPEND hot ${sources})
  endforeach()
  set(cold ${hot})
  list(FILTER hot EXCLUDE REGEX "${triptych_cold_pattern}")
  list(FILTER cold INCLUDE REGEX "${triptych_cold_pattern}")
  if(hot)
    triptych_add_joined(${name} "${hot}")
  endif()
  if(cold)
    triptych_add_joined(${name}-cold "${cold}")
  endif()
endfunction()

# A file that names one of the other Worlds then compiles what it uses of it.
function(triptych_omit_worlds backend_macros)
  list(TRANSFORM backend_macros REPLACE "^TRIPTYCH_BACKEND_" "TRIPTYCH_LIBRARY_OMITS_")
  target_compile_definitions(triptych PUBLIC ${backend_macros})
endfunction()
