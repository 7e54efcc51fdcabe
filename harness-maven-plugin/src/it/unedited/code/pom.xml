<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>example</groupId>
    <artifactId>unedited</artifactId>
    <version>1</version>
  </parent>
  <artifactId>code</artifactId>
</project>
