plugins {
    kotlin("jvm") version "2.4.21"
    id("dev.mark9") version "@version@"
}

repositories {
    mavenCentral()
}

java.toolchain.languageVersion = JavaLanguageVersion.of(25)

mark9 {
    preset = "smoke"
    forks = 1
    exclude.add("broken")
}
