# Lets a service that builds from a git URL publish any commit.
jdk:
  - openjdk17
install:
  - mvn -B install -Prelease -DskipTests -Dinvoker.skip -pl '!tools/corpus'
