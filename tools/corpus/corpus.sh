#!/bin/sh
# Records or replays the corpus. Build it first, with: mvn package -Dquick
target=$(dirname "$0")/target
exec java -XX:+UseParallelGC -cp "$(ls "$target"/harness-corpus-*.jar):$target/dependency/*" dev.mark9.corpus.Main "$@"
