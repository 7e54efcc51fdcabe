<?xml version="1.0" encoding="UTF-8"?>
<!-- All that a user needs beside a JDK: the launchers, the jar, the course and the manual. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>bin</id>
  <formats>
    <format>zip</format>
  </formats>
  <baseDirectory>mark9</baseDirectory>
  <files>
    <file>
      <source>../mark9</source>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/mark9.jar</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>../harness-samples/target/benchmarks.jar</source>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>..</directory>
      <outputDirectory>.</outputDirectory>
      <includes>
        <include>mark9.cmd</include>
        <include>LICENSE</include>
        <include>*.md</include>
        <include>docs/*</include>
      </includes>
    </fileSet>
  </fileSets>
</assembly>
