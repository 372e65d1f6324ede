# Completion for fewest in bash, and in zsh after `autoload bashcompinit && bashcompinit`.
# The words come from the program's own help.
_fewest() {
  local word=${COMP_WORDS[COMP_CWORD]} program=${COMP_WORDS[0]} puzzles words=
  puzzles=$("$program" list 2>/dev/null | cut -d' ' -f1)
  case ${COMP_WORDS[COMP_CWORD - 1]} in
    --format) words="text json moves count" ;;
    --algorithm) words="auto bfs bidirectional dijkstra astar idastar" ;;
    --visited) words="auto hash" ;;
    *)
      if ((COMP_CWORD == 1)); then
        words=$("$program" --help | sed -n 's/^  fewest \([a-z]*\).*/\1/p')
      elif [[ $word == -* ]]; then
        # Only a built-in is asked for its options: a file of C++ would be compiled and run.
        words=$("$program" "${COMP_WORDS[1]}" $(grep -Fx -- "${COMP_WORDS[2]}" <<<"$puzzles") --help \
          2>/dev/null | sed -n 's/^  \(--[a-z_-]*\).*/\1/p')
      elif ((COMP_CWORD == 2)); then
        words=$puzzles
      fi
      ;;
  esac
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _fewest fewest fewest-mpi
